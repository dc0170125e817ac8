// The URL is the state. This file turns it into the stores `view` and `place`, which the server's
// callbacks read, and keeps links, Back and the theme in step with it.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  let theme = localStorage.getItem("bioaxes-theme") || (prefersDark ? "dark" : "light");
  const QUESTIONS = ["genes", "background", "gene", "term", "other"];
  const sent = {};
  let wanted = null;
  let edits = 0;
  let moves = 0;
  let visit = 0;
  let visited = null;
  let libraryChanges = 0;
  document.documentElement.dataset.theme = theme;

  bioaxes.place = () => ({
    run: "human",
    ...Object.fromEntries(new URLSearchParams(location.search)),
    page: location.pathname.replace(/^\/|\/$/g, ""),
    theme,
    edits,
    visit,
  });

  function send(store, data) {
    const isNew = JSON.stringify(data) !== sent[store];
    sent[store] = JSON.stringify(data);
    if (isNew) setProps(store, { data });
    return isNew;
  }

  const examples = () => JSON.parse(document.querySelector(".shell").dataset.examples);
  const lensOf = (page) => (page !== "axes" && Object.hasOwn(examples(), page) ? page : null);

  // The run that the page is about: the atlas, except on another lens's page.
  bioaxes.shownRun = () => {
    const { page, run, result } = bioaxes.place();
    return lensOf(page) ? result || examples()[page] : run;
  };

  // Whether an element's page is staying, or about to make way for another.
  bioaxes.isCurrent = (element) => element.closest(".page-root")?.dataset.view === wanted;

  function move() {
    setProps("moved", { data: ++moves });
    bioaxes.drawFigures();
  }

  // The URL may have changed again while the page was on its way.
  bioaxes.catchUp = ({ view, place }) => {
    if (view === wanted && JSON.stringify(place) !== sent.place) move();
    else bioaxes.drawFigures();
  };

  function publish() {
    const subject = `${location.pathname} ${bioaxes.shownRun()}`;
    if (subject !== visited) [visited, visit] = [subject, visit + 1];
    const place = bioaxes.place();
    const { page, run, result, start, aspect, gene, term } = place;
    const hasMoved = send("place", place);
    send("library", { page: lensOf(page) ?? "", run, result, edits, libraryChanges });
    // Nothing but another starting point may clear the form on the Runs page.
    const special = { runs: { start, aspect }, evaluation: { edits, libraryChanges }, gene: { edits, gene }, term: { edits, term } };
    const view = special[page] ?? { edits, result, ...(lensOf(page) && { tab: place.tab, start }) };
    wanted = JSON.stringify({ page, run, ...view });
    if (hasMoved) dispatchEvent(new Event("bioaxes-moved"));
    if (send("view", wanted)) document.getElementById("page").scrollTop = 0;
    else if (hasMoved) move();
    const title = page === "axes" && place.axis ? `Axis ${place.axis}` : page.replace("-", " ");
    document.title = title ? `${title[0].toUpperCase()}${title.slice(1)} · bioaxes` : "bioaxes";
  }

  // Some inputs are tied to a parameter of the URL. Whichever of the two changed leads.
  bioaxes.followInputs = ({ inputs_list: [inputs], triggered }) => {
    const place = bioaxes.place();
    const stated = ({ id }) => place[id.query] || id.default;
    const astray = inputs.filter((input) => String(input.value ?? "") !== stated(input));
    if (triggered.some(({ prop_id }) => prop_id === "moved.data")) {
      for (const input of astray) setProps(input.id, { value: stated(input) });
    } else if (astray.length) {
      const query = astray.map(({ id, value }) => [id.query, value === id.default ? null : value]);
      bioaxes.setQuery(Object.fromEntries(query));
      for (const { id, value } of astray) if (!value) setProps(id, { value: id.default });
    }
  };

  bioaxes.setQuery = (changes) => {
    const query = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) {
      (value ?? "") === "" ? query.delete(name) : query.set(name, value);
    }
    bioaxes.go(`${location.pathname}${query.size ? "?" : ""}${query}`);
  };

  function applyTheme() {
    document.documentElement.dataset.theme = theme;
    setProps("mantine", { forceColorScheme: theme });
  }

  bioaxes.start = () => {
    applyTheme();
    publish();
    bioaxes.followJobs();
  };

  bioaxes.go = (href) => {
    if (href !== location.pathname + location.search) history.pushState(null, "", href);
    publish();
  };

  // Draw the page again, after something that it shows was changed.
  bioaxes.refresh = ({ run, deleted }) => {
    edits += 1;
    if (deleted && [bioaxes.place().run, bioaxes.shownRun()].includes(run)) history.replaceState(null, "", location.pathname);
    publish();
  };

  bioaxes.libraryChanged = () => {
    libraryChanges += 1;
    publish();
  };

  bioaxes.startFrom = (start) => {
    const { run, start: current = "species:human" } = bioaxes.place();
    if (start && start !== current) bioaxes.go(`/runs?${new URLSearchParams({ run, start })}`);
  };

  bioaxes.openAxis = (axis) => {
    const { run, page, tab, measure } = bioaxes.place();
    const kept = Object.entries(page === "axes" ? { tab, measure } : {}).filter(([, value]) => value);
    const query = new URLSearchParams([["run", run], ["axis", axis], ...kept]);
    bioaxes.go(`/axes?${query}`);
  };

  bioaxes.openTheme = (theme_number) => {
    const { run, page } = bioaxes.place();
    page ? bioaxes.go(`/?${new URLSearchParams({ run, theme_number })}`) : bioaxes.setQuery({ theme_number });
  };

  bioaxes.switchRun = (run) => {
    const { page, run: atlas } = bioaxes.place();
    // What was asked of one atlas can be asked of another.
    const asked = [...new URLSearchParams(location.search)].filter(([name]) => QUESTIONS.includes(name));
    const query = new URLSearchParams(lensOf(page) ? { run: atlas, result: run } : [["run", run], ...asked]);
    if (page === "compare" && query.get("other") === run) query.set("other", atlas);
    if (run && run !== bioaxes.shownRun()) bioaxes.go(`/${page}?${query}`);
  };

  // A link within a view names, after #, the parameters that it changes. Its others may be stale.
  function follow({ pathname, search, searchParams, hash }) {
    if (!hash || pathname !== location.pathname) return bioaxes.go(pathname + search);
    bioaxes.setQuery(Object.fromEntries(hash.slice(1).split(",").map((name) => [name, searchParams.get(name)])));
  }

  addEventListener("popstate", publish);
  document.addEventListener("click", (event) => {
    if (event.target.closest("#theme-toggle")) {
      theme = theme === "dark" ? "light" : "dark";
      localStorage.setItem("bioaxes-theme", theme);
      applyTheme();
      publish();
    }
    const link = event.target.closest("a[href^='/']:not([href^='/api/'])");
    if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      follow(new URL(link.href));
    }
  });
})(window.bioaxes);
