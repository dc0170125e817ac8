// Every table's sorting and filters, which live in the URL as TABLE.sort and TABLE.FIELD, its count of
// rows, and its keys. The server never sees these parameters, so changing them redraws nothing else.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const ROOM_FOR_WORDS = 170;
  const ALWAYS_SHOWN = 3;
  const boxes = document.getElementsByClassName("grid");
  const tables = new Map();
  // The inputs that filter each table, as Dash last reported them.
  const inputsOf = new Map();
  const stated = (name) => new URLSearchParams(location.search).get(name) ?? "";
  const parameterOf = ({ table, filter }) => `${table}.${filter}`;

  function putInAddress(name, value) {
    const url = new URL(location);
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
    if (value !== stated(name)) history.replaceState(null, "", url);
  }

  // A single letter must be a whole word (T in "T cell"), up to four must start one (ATR), and a
  // longer text may stand anywhere.
  const patternOf = (word) => new RegExp(`${word.length < 5 ? "(^|[^\\p{L}\\d])" : ""}${word}${word.length < 2 ? "\\b" : ""}`, "u");

  // A row passes the filter `words` if it has every typed word, and any other if that field is equal.
  function testOf(field, value) {
    if (field !== "words") return (data) => String(data[field]) === value;
    const tests = value.split(/[\s,]+/).map(wordTest);
    return (data) => tests.every((test) => test(data));
  }

  // A row's `whole_words` are gene symbols: TP53 does not find TP53BP1. In a table that has them, a
  // word in capitals is taken for one, so MET does not find "metabolic" either.
  function wordTest(typed) {
    const word = typed.toLowerCase();
    const patterns = (word.match(/[\p{L}\d]+/gu) ?? []).map(patternOf);
    const whole = /^[A-Z][A-Z\d-]+$/.test(typed) && new RegExp(`\\b${word}\\b`);
    return ({ words, whole_words: symbols }) => {
      if (symbols && ` ${symbols} `.includes(` ${word} `)) return true;
      return symbols && whole ? whole.test(words) : patterns.every((pattern) => pattern.test(words));
    };
  }

  function applyFilters(box, table) {
    const chosen = (inputsOf.get(box.id) ?? []).map(({ id }) => [id.filter, stated(parameterOf(id))]).filter(([, value]) => value);
    if ((box.dataset.filters ?? "[]") === JSON.stringify(chosen)) return;
    box.dataset.filters = JSON.stringify(chosen);
    const tests = chosen.map((pair) => testOf(...pair));
    const doesExternalFilterPass = ({ data }) => tests.every((test) => test(data));
    table.updateGridOptions({ isExternalFilterPresent: () => tests.length > 0, doesExternalFilterPass });
    table.onFilterChanged();
  }

  const sortOf = (table) =>
    table
      .getColumnState()
      .filter(({ sort }) => sort)
      .sort((a, b) => a.sortIndex - b.sortIndex)
      .map(({ colId, sort }) => (sort === "desc" ? "-" : "") + colId)
      .join();

  function applySorting(box, table) {
    const wanted = stated(`${box.id}.sort`) || box.dataset.usualSort;
    if (wanted === sortOf(table)) return;
    const columns = wanted.split(",").map((name, sortIndex) => ({ colId: name.replace(/^-/, ""), sort: name[0] === "-" ? "desc" : "asc", sortIndex }));
    table.applyColumnState({ state: columns, defaultState: { sort: null } });
  }

  function followUrl() {
    for (const [box, table] of tables) {
      if (!table || table.isDestroyed() || !bioaxes.isCurrent(box)) continue;
      applyFilters(box, table);
      applySorting(box, table);
    }
  }

  function fillInputs(inputs) {
    for (const { id, value } of inputs) {
      const wanted = stated(parameterOf(id));
      if ((value ?? "") !== wanted) window.dash_clientside.set_props(id, { value: wanted || (id.filter === "words" ? "" : null) });
    }
  }

  // Inputs that have just appeared take their values from the URL. After that, they write to it.
  const known = new WeakSet();
  const elementOf = ({ table, filter }) => document.getElementById(JSON.stringify({ filter, table }));
  bioaxes.filterRows = (inputs) => {
    const element = elementOf(inputs[0].id);
    inputsOf.set(inputs[0].id.table, inputs);
    if (!element) return requestAnimationFrame(() => document.getElementById(inputs[0].id.table) && bioaxes.filterRows(inputs));
    if (!known.has(element)) fillInputs(inputs);
    else if (bioaxes.isCurrent(element)) for (const { id, value } of inputs) putInAddress(parameterOf(id), value ?? "");
    known.add(element);
    followUrl();
  };

  addEventListener("popstate", () =>
    // navigation.js must first say whether the page stays.
    setTimeout(() => {
      for (const inputs of inputsOf.values()) if (elementOf(inputs[0].id)) fillInputs(inputs);
      followUrl();
    }),
  );

  function counts(table) {
    let all = 0;
    table.forEachNode(() => (all += 1));
    return { shown: table.getDisplayedRowCount(), all };
  }

  function count(box, table) {
    const { shown, all } = counts(table);
    const words = `${all.toLocaleString("en")} row${all === 1 ? "" : "s"}`;
    const folded = box.folded?.map((column) => column.getColDef().headerName).join(", ");
    box.dataset.count = `${shown < all ? `${shown.toLocaleString("en")} of ` : ""}${words}${folded ? ` · no room for ${folded}` : ""}`;
  }

  // In a small window, the last columns of numbers make room for the words.
  function fit(box, table) {
    const columns = table.getColumns().filter((column) => !column.getColDef().hide);
    const needed = (column) => column.getColDef().width ?? ROOM_FOR_WORDS;
    let lacking = innerWidth < 1280 ? columns.reduce((sum, column) => sum + needed(column), 12) - box.clientWidth : 0;
    const folded = [];
    for (const column of columns.slice(ALWAYS_SHOWN).reverse()) {
      if (lacking <= 0 || !box.clientWidth || column.getColDef().flex) continue;
      folded.unshift(column);
      lacking -= needed(column);
    }
    box.folded = folded;
    const state = columns.map((column) => ({ colId: column.getColId(), hide: folded.includes(column) }));
    if (state.some(({ hide }, at) => hide === columns[at].isVisible())) table.applyColumnState({ state });
    count(box, table);
  }

  async function adopt(box) {
    tables.set(box, null);
    const table = await window.dash_ag_grid.getApiAsync(box.id).catch(() => null);
    if (!box.isConnected) return;
    if (!table || table.isDestroyed()) return setTimeout(adopt, 50, box);
    tables.set(box, table);
    box.dataset.usualSort = sortOf(table);
    // A table is one stop for Tab. The arrows move inside it, and Enter follows a cell's link.
    table.updateGridOptions({ tabToNextCell: () => false, tabToNextHeader: () => false });
    table.addEventListener("cellKeyDown", ({ event }) => event.key === "Enter" && event.target.querySelector("a")?.click());
    table.addEventListener("sortChanged", ({ source }) => source === "uiColumnSorted" && putInAddress(`${box.id}.sort`, sortOf(table)));
    table.addEventListener("modelUpdated", () => table.isDestroyed() || count(box, table));
    for (const type of ["gridSizeChanged", "newColumnsLoaded"]) table.addEventListener(type, () => table.isDestroyed() || fit(box, table));
    followUrl();
    fit(box, table);
  }

  new MutationObserver(() => {
    for (const box of tables.keys()) if (!box.isConnected) tables.delete(box);
    for (const box of boxes) if (box.id && !tables.has(box)) adopt(box);
  }).observe(document.body, { childList: true, subtree: true });

  // What a table shows, for the Export menu: its rows in their order, by the columns' fields.
  bioaxes.shownRows = (box) => {
    const table = tables.get(box);
    if (!table) return null;
    const fields = table.getColumnDefs().filter(({ hide, colId }) => !hide || box.folded.some((column) => column.getColId() === colId)).map(({ field }) => field);
    const rows = [];
    table.forEachNodeAfterFilterAndSort(({ data }) => rows.push(fields.map((field) => data[field])));
    return { fields, rows };
  };
})(window.bioaxes);
