// Keeps records between visits. Where storage is denied or full, the tab's history holds them.
const progress = (() => {
  // Files opened from a disk share one storage, and so do two lessons on one host.
  const home = `accuracy-lesson ${location.pathname.replace(/index\.html$/, "")} `;
  // Marks what this tab wrote. It outlives a reload.
  const visit = history.state?.visit ?? Math.random();
  let inTab = history.state?.inTab ?? {};

  function read(key) {
    try {
      return key in inTab ? inTab[key] : JSON.parse(localStorage.getItem(home + key));
    } catch {
      return null;
    }
  }

  function write(key, record, { tabOnly } = {}) {
    inTab[key] = record;
    if (tabOnly) return;
    try {
      localStorage.setItem(home + key, JSON.stringify(record));
      delete inTab[key];
    } catch {
      document.getElementById("tab-only").hidden = false;
    }
  }

  function erase(prefix = "") {
    inTab = Object.fromEntries(Object.entries(inTab).filter(([key]) => !key.startsWith(prefix)));
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(home + prefix)) localStorage.removeItem(key);
    } catch {
      // Storage that is denied holds nothing.
    }
  }

  return { visit, read, write, erase, forHistory: () => ({ visit, inTab }) };
})();
