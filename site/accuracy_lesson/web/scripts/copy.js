// "Save a copy". Python writes the page afresh, so that nothing of this visit is in it.
// Only the scripts, styles and runtime are taken from the open page.
async function saveCopy({ name, html }) {
  const PART = /<!--part:([\w-]+)-->/g;
  const ASSET = /\bassets\/[\w.-]+\.[0-9a-f]{12}\.\w+/g;

  async function embedded(address) {
    // A sign-in page or a cut download would make a copy that fails in class.
    const integrity = JSON.parse(document.getElementById("hashes").text)[address];
    const blob = await (await fetch(address, { integrity })).blob();
    const reader = new FileReader();
    reader.readAsDataURL(blob.slice(0, blob.size, "application/octet-stream"));
    await new Promise((resolve) => (reader.onload = resolve));
    return reader.result;
  }

  async function part(id) {
    const markup = document.getElementById(id).outerHTML;
    const addresses = await Promise.all((markup.match(ASSET) ?? []).map(embedded));
    return markup.replace(ASSET, () => addresses.shift());
  }

  try {
    // Splitting leaves the parts' names at the odd places.
    const pieces = await Promise.all(html.split(PART).map((piece, index) => (index % 2 ? part(piece) : piece)));
    saveFile({ name, text: pieces.join("") });
  } catch {
    document.getElementById("not-saved").showModal();
  }
}
