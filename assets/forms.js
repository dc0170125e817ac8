// Keeps what was entered in a run form for as long as the tab lives, whatever rebuilds the form, and
// takes error messages away once the user changes something.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const STORAGE = "bioaxes-drafts";
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);
  const text = (value) => (typeof value === "object" && value ? JSON.stringify(value) : String(value ?? ""));
  const nameOf = (id) => id.field ?? id.upload ?? id.part;
  const fill = (id, value) => setProps(id, id.upload ? { data: value ?? null } : { value });
  // For each form on show: its build, and its entries as the server sent them.
  const built = new Map();

  // A draft holds, for each changed entry, its `value` and what it `was`.
  const drafts = () => JSON.parse(sessionStorage.getItem(STORAGE) ?? "{}");
  const keep = (form, draft) => sessionStorage.setItem(STORAGE, JSON.stringify({ ...drafts(), [form]: draft }));

  // An upload that was under way did not outlive the reload.
  for (const [form, draft] of Object.entries(drafts())) {
    keep(form, Object.fromEntries(Object.entries(draft).filter(([, { value }]) => !value?.file || value.sha256)));
  }

  function sayKept(form, titles) {
    setProps({ form, part: "kept-names" }, { children: `Kept from before: ${titles.join(", ")}.` });
    setProps({ form, part: "kept" }, { hidden: !titles.length });
  }

  function restore(form, entries, titles) {
    const draft = drafts()[form] ?? {};
    // Where the form now starts from another value, that one was asked for more recently.
    const kept = entries.filter(({ id, value }) => draft[nameOf(id)]?.was === text(value));
    for (const { id } of kept) fill(id, draft[nameOf(id)].value);
    if (kept.length) sayKept(form, kept.map(({ id }) => titles[nameOf(id)]));
  }

  bioaxes.followForm = ({ inputs_list: [fields, uploads, name, sent], states_list: [{ value: about }], triggered }) => {
    const { form } = sent.id;
    const entries = [...fields, ...uploads, name];
    if (built.get(form)?.build !== about.build) {
      built.set(form, { build: about.build, entries });
      return restore(form, entries, about.titles);
    }
    if (triggered.some(({ prop_id }) => prop_id.includes('"sent"'))) return keep(form, {});
    const changes = entries.map(({ id, value }, at) => [nameOf(id), { value, was: text(built.get(form).entries[at].value) }]);
    keep(form, Object.fromEntries(changes.filter(([, { value, was }]) => text(value) !== was)));
    if (about.checksItself) return;
    setProps({ form, part: "error" }, { children: null });
    setProps({ form, part: "marks" }, { data: [fields.map(() => false), uploads.map(() => null)] });
  };

  // An upload may end after its form was built again, or left.
  bioaxes.setUpload = (store, record) => {
    const rows = [...document.querySelectorAll("[data-uploads-to]")];
    if (rows.some(({ dataset }) => text(JSON.parse(dataset.uploadsTo)) === text(store))) fill(store, record);
    else if (built.has(store.form)) keep(store.form, { ...drafts()[store.form], [store.upload]: { value: record, was: "" } });
  };

  document.addEventListener("click", ({ target }) => {
    const form = target.closest("[data-afresh]")?.dataset.afresh;
    if (!form) return;
    for (const { id, value } of built.get(form).entries) fill(id, value ?? null);
    sayKept(form, []);
  });

  // The smaller forms, whose parts have plain IDs.
  document.addEventListener("input", ({ target }) => {
    const isPlain = ({ id }) => id && !id.startsWith("{");
    if (target.ariaInvalid === "true" && isPlain(target)) setProps(target.id, { error: null });
    for (const line of target.closest(".card, .dialog")?.querySelectorAll("p.error:not(:empty)") ?? []) {
      if (isPlain(line)) setProps(line.id, { children: null });
    }
  });
})(window.bioaxes);
