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
      const wantsShown = byId("export-rows").querySelector(":checked")?.value === "shown" && ["tsv", "xlsx"].includes(format);
      const request = wantsShown && subject.shown ? { method: "POST", body: JSON.stringify(subject.shown) } : {};
      const response = await bioaxes.ask(address("export", format), request);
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
    else report("", () => "");
    if (!subject.isOffered) offerRows(byId("export-rows"));
  }

  function offerRows(choice) {
    const { shown } = subject;
    subject.isOffered = true;
    choice.hidden = !shown;
    const option = (value, text, checked) => bioaxes.element("label", "", Object.assign(document.createElement("input"), { type: "radio", name: "export-rows", value, checked }), text);
    const rows = shown?.rows.length.toLocaleString("en");
    const choices = shown ? [option("shown", `The rows shown (${rows}), in their order`, true), option("all", "All rows", false)] : [];
    choice.lastChild.replaceChildren(...choices);
  }

  // A button exports the table in its card, unless it is the button of a figure there.
  function tableOf(button) {
    const card = button.closest(".card");
    const isOfFigure = subject.formats.includes("svg") && card?.querySelector(".figure-box");
    return subject.formats.includes("tsv") && !isOfFigure ? card?.querySelector(".grid") : null;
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
      subject.shown = bioaxes.shownRows(tableOf(target));
      byId("export-preview")?.replaceChildren();
      window.dash_clientside.set_props("export-dialog", { opened: true });
      prepare();
    }
  });
})(window.bioaxes);
