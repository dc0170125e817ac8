// The tables' cells, and their open rows. tables.js has their sorting, filters and keys.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const element = (...parts) => window.React.createElement(...parts);
  const isBlank = (value) => value === null || value === undefined;

  window.dashAgGridFunctions = {
    formatNumber(value, format) {
      if (isBlank(value)) return "";
      if (format === ",") return value.toLocaleString("en");
      if (format === "percent") return `${Math.round(100 * value)}%`;
      if (format !== "p-value") return value.toFixed(Number(format[1]));
      return value < 0.001 ? value.toExponential(0) : value.toPrecision(2);
    },
    blanksLast(a, b, rowA, rowB, descending) {
      if (isBlank(a) || isBlank(b)) return (isBlank(a) - isBlank(b)) * (descending ? -1 : 1);
      return a < b ? -1 : Number(a > b);
    },
    inOrder: (values) => (a, b) => values.indexOf(a) - values.indexOf(b),
    openRow({ type, event, data }) {
      if (type !== "rowClicked" && event.key !== "Enter") return;
      if (data.query) bioaxes.setQuery(data.query);
      else if (data.link) bioaxes.go(data.link);
      else bioaxes.openAxis(data.axis);
    },
  };

  window.dashAgGridComponentFunctions = {
    SupportCell({ value, data }) {
      const q = value < 0.001 ? "<0.001" : value.toPrecision(value < 0.01 ? 1 : 2);
      const [text, tip] = {
        supported: [q, `Supported: q ${q}`],
        uncharacterised: ["unchar.", "Uncharacterised: dense and stable, but no annotation explains it"],
        "chance level": ["chance", `Chance level: q ${q}`],
      }[data.support] ?? ["no terms", "No terms, so no support"];
      const className = `badge ${data.support.replace(" ", "-")}`;
      return element("span", { className, "data-tip": tip }, text);
    },
    AgeCell({ value, colours, short }) {
      if (!value) return null;
      const dot = element("span", { className: "dot", style: { background: colours[value] } });
      const name = value[0].toUpperCase() + value.slice(1);
      const brief = { eukaryotes: "Euk", mammals: "Mam", unknown: "?" }[value] ?? name.slice(0, 4);
      return element("span", { "data-tip": short ? name : undefined }, dot, short ? brief : name);
    },
    TwoLinesCell({ value, data, linked }) {
      const href = linked ? data.profile : undefined;
      return element(href ? "a" : "span", { className: "two-lines", href, tabIndex: href && -1 }, value);
    },
    LabelCell({ value, data }) {
      const noted = data.note ? element("span", { className: "noted", role: "img", "aria-label": "Has a note", "data-tip": data.note.slice(0, 300) }, "✎") : null;
      const label = element("span", { className: "two-lines" }, noted, value);
      return element("span", { className: "with-source" }, label, element("small", null, data.more));
    },
    WeightCell({ value, valueFormatted }) {
      return isBlank(value) ? "only near" : valueFormatted;
    },
    OutOfCell({ value, total }) {
      if (isBlank(value)) return null;
      return element("span", null, value, element("span", { className: "muted" }, `/${total}`));
    },
    LinkCell({ value, data }) {
      if (!data.link) return value;
      const outside = data.link.startsWith("/") ? {} : { target: "_blank", rel: "noreferrer" };
      return element("a", { href: data.link, tabIndex: -1, ...outside }, value);
    },
  };

  let isInUse = false;
  const gridApi = (id) => window.dash_ag_grid.getApiAsync(id).catch(() => null);

  // A CSS rule highlights the open row. A class would be lost when the grid redraws its rows.
  const marker = document.head.appendChild(document.createElement("style"));

  bioaxes.markRow = async ({ id: { "open-row": id }, value: key = "" }) => {
    marker.textContent = `#${id} [row-id="${CSS.escape(key)}"] {
      background: var(--wash); box-shadow: inset 3px 0 var(--accent); }`;
    const table = await gridApi(id);
    const row = table && !table.isDestroyed() && table.getRowNode(String(key));
    if (!row || isInUse) return;
    const { top, bottom } = table.getVerticalPixelRange();
    const hidden = row.rowTop < top || row.rowTop + row.rowHeight > bottom;
    if (row.displayed && hidden) table.ensureNodeVisible(row, "middle");
  };

  // Someone who has sorted or scrolled since the URL last changed keeps their place in the table.
  addEventListener("bioaxes-moved", () => (isInUse = false));
  for (const type of ["pointerdown", "wheel", "keydown"]) {
    const note = ({ target }) => (isInUse ||= Boolean(target.closest?.(".grid, .filters")));
    document.addEventListener(type, note, { capture: true, passive: true });
  }

})(window.bioaxes);
