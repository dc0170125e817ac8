// The Export menu. The server lays a figure out for print; SVG and PNG are then drawn here, so
// that they need nothing installed.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const byId = (id) => document.getElementById(id);
  let subject = null;
  let options = {};
  let previews = 0;

  function address(route, format) {
    const { run, item, usual, view } = subject;
    const shown = Object.fromEntries(new URLSearchParams(location.search));
    const all = Object.entries({ ...usual, ...shown, ...view, ...options, format });
    const query = new URLSearchParams(all.filter(([, value]) => (value ?? "") !== ""));
    return `/api/${route}/${encodeURIComponent(run)}/${item}?${query}`;
  }

  async function drawn(format) {
    const { spec, scale, name } = await (await bioaxes.ask(address("figure", format))).json();
    const { width, height } = spec.layout;
    return { name, width, height, url: await Plotly.toImage(spec, { format, width, height, scale }) };
  }

  async function save(format) {
    if (format !== "svg" && format !== "png") {
      const response = await bioaxes.ask(address("export", format));
      const name = response.headers.get("Content-Disposition").split("filename=")[1];
      return bioaxes.saveFile(await response.blob(), name);
    }
    const { name, url } = await drawn(format);
    let blob = await (await fetch(url)).blob();
    if (format === "png") {
      const request = { method: "PUT", body: blob };
      blob = await (await bioaxes.ask(`/api/resolution?dpi=${options.dpi ?? ""}`, request)).blob();
    }
    bioaxes.saveFile(blob, name);
  }

  async function report(doing, work) {
    const say = (className, textContent) => Object.assign(byId("export-status") ?? {}, { className, textContent });
    say("busy", doing);
    try {
      say("muted", (await work()) ?? "");
    } catch (error) {
      say("error", error.message);
    }
  }

  async function preview() {
    const own = ++previews;
    const { url, width, height } = await drawn("svg");
    const image = Object.assign(new Image(), { src: url, alt: "The figure as it will be exported" });
    if (own === previews) byId("export-preview")?.replaceChildren(image);
    const mm = (pixels) => Math.round((pixels * 25.4) / 96);
    return `${mm(width)} × ${mm(height)} mm`;
  }

  function prepare() {
    const body = byId("export-body");
    if (!body) return requestAnimationFrame(prepare);
    body.dataset.kind = subject.formats.includes("svg") ? "figure" : "table";
    for (const button of body.querySelectorAll("[data-format]")) {
      button.hidden = !subject.formats.includes(button.dataset.format);
    }
    if (body.dataset.kind === "figure") report("Drawing…", preview);
    else report("", () => (subject.isFiltered ? "All rows are exported, not only the filtered ones." : ""));
  }

  // A text box writes to the URL when it loses focus, which can be just after Export was clicked.
  addEventListener("bioaxes-moved", () => subject && byId("export-body") && prepare());

  bioaxes.setExportOptions = (inputs) => {
    const before = JSON.stringify(options);
    options = Object.fromEntries(inputs.map(({ id, value }) => [id.export, value]));
    if (subject && byId("export-body") && JSON.stringify(options) !== before) prepare();
  };

  document.addEventListener("click", ({ target }) => {
    const { export: wanted, format } = target.closest("button")?.dataset || {};
    if (format) report("Exporting…", () => save(format).then(() => "Saved to your downloads."));
    if (wanted) {
      subject = JSON.parse(wanted);
      subject.run ||= bioaxes.shownRun();
      subject.isFiltered = [...(target.closest(".filters")?.querySelectorAll("input") ?? [])].some(({ value }) => value);
      byId("export-preview")?.replaceChildren();
      window.dash_clientside.set_props("export-dialog", { opened: true });
      prepare();
    }
  });
})(window.bioaxes);
