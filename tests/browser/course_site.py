"""A course site for a package to run in: scorm-again in a page, with the package in a frame."""

import shutil
from pathlib import Path
from zipfile import ZipFile

from accuracy_lesson.build.node import node_modules

# scorm-again takes longer values than the standard allows, so its limits are held here.
PAGE = """<!doctype html><title>Course</title><script src="scorm12.js"></script>
<body style="margin:0"><script>
window.refused = [];
window.isDown = false;
window.launch = (student, cmi) => {
  document.querySelector("iframe")?.remove();
  const site = (window.site = new Scorm12API({ logLevel: 5 }));
  site.loadFromJSON({ ...cmi, core: { ...cmi?.core, student_id: student } });
  window.committed = cmi;
  const limit = (key) => (key === "cmi.suspend_data" ? 4096 : 255);
  window.API = {
    LMSInitialize: (text) => site.LMSInitialize(text),
    LMSFinish: (text) => site.LMSFinish(text),
    LMSGetValue: (key) => site.LMSGetValue(key),
    LMSGetLastError: () => site.LMSGetLastError(),
    LMSSetValue(key, value) {
      const fits = typeof value === "string" && value.length <= limit(key);
      const result = fits ? site.LMSSetValue(key, value) : "false";
      if (result !== "true") refused.push([key, value]);
      return result;
    },
    LMSCommit(text) {
      if (isDown) return "false";
      window.committed = site.renderCMIToJSONObject().cmi;
      return site.LMSCommit(text);
    },
  };
  const frame = Object.assign(document.createElement("iframe"), { src: "package/index.html" });
  frame.style = "display:block; width:100vw; height:100vh; border:0";
  document.body.append(frame);
};
</script>"""


def install(package, folder):
    ZipFile(package).extractall(folder / "package")
    shutil.copy(node_modules(Path(__file__).parent) / "scorm-again/dist/scorm12.js", folder)
    (folder / "index.html").write_text(PAGE, "utf-8")


class Course:
    def __init__(self, visitor):
        self.page = visitor.open().page

    def launch(self, student, cmi=None):
        self.page.evaluate("([student, cmi]) => launch(student, cmi)", [student, cmi])
        self.frame = self.page.wait_for_selector("iframe").content_frame()
        self.frame.wait_for_function("document.documentElement?.dataset.python === 'ready'")
        return self.settle()

    def settle(self):
        self.frame.wait_for_function(
            """!document.querySelector('[aria-busy=true]')
            && /saved|failed/.test(document.body.dataset.course)"""
        )
        return self

    def go(self, address):
        self.frame.evaluate("address => { location.hash = address }", address)
        self.frame.wait_for_selector(
            f'.step.current[id="{address.partition("/")[0]}"] .part.current'
        )
        return self.settle()

    def press(self, label):
        self.frame.get_by_role("button", name=label, exact=True).click()
        return self.settle()

    @property
    def points(self):
        return self.go("hand-in").frame.locator("[data-points]").inner_text()

    @property
    def committed(self):
        assert self.page.evaluate("refused") == []
        return self.page.evaluate("committed")
