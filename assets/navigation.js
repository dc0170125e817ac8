// The URL is the state. This file turns it into the stores `view` and `place`, which the server's
// callbacks read, and keeps links, Back and the theme in step with it.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  let theme = localStorage.getItem("bioaxes-theme") || (prefersDark ? "dark" : "light");
  const sent = {};
  let wantedView = null;
  let edits = 0;
  let moves = 0;
  let visit = 0;
  let visited = null;
  let runsChanged = 0;
  let routing = null;
  document.documentElement.dataset.theme = theme;

  // The pages declare their rules in Python: see pages/__init__.py.
  const readRouting = () => (routing ??= JSON.parse(document.querySelector(".shell").dataset.routing));
  function rulesOf(page) {
    const { pages, unknownPage } = readRouting();
    return Object.hasOwn(pages, page) ? pages[page] : unknownPage;
  }

  // A table's sorting and filters are the business of tables.js.
  const isOfTable = ([name]) => name.includes(".");

  bioaxes.place = () => ({
    run: readRouting().usualAtlas,
    ...Object.fromEntries([...new URLSearchParams(location.search)].filter((pair) => !isOfTable(pair))),
    page: location.pathname.replace(/^\/|\/$/g, ""),
    theme,
    edits,
    visit,
  });

  function sendIfNew(store, data) {
    const isNew = JSON.stringify(data) !== sent[store];
    sent[store] = JSON.stringify(data);
    if (isNew) setProps(store, { data });
    return isNew;
  }

  // The run that the page is about: the atlas, except on another lens's page.
  bioaxes.shownRun = () => {
    const { page, run, result } = bioaxes.place();
    const { usualResult } = rulesOf(page);
    return usualResult ? result || usualResult : run;
  };

  // False for an element whose page is about to be replaced.
  bioaxes.isCurrent = (element) => element.closest(".page-root")?.dataset.view === wantedView;

  function updateFragmentsAndFigures() {
    setProps("moved", { data: ++moves });
    bioaxes.drawFigures();
  }

  // A page has arrived. Its fragments are out of date if the URL changed while it was on its way.
  bioaxes.catchUp = ({ view, place }) => {
    if (view === wantedView && JSON.stringify(place) !== sent.place) updateFragmentsAndFigures();
    else bioaxes.drawFigures();
  };

  // The links lead back to the usual atlas once the chosen one is known to be `gone`.
  let gone = null;
  bioaxes.markSideBar = (missing = gone) => {
    const { page, run } = bioaxes.place();
    gone = missing;
    for (const link of document.querySelectorAll("#side-bar a")) {
      link.ariaCurrent = link.pathname === `/${page}` ? "page" : "false";
      link.setAttribute("href", link.pathname + (run === gone ? "" : `?${new URLSearchParams({ run })}`));
    }
  };

  // Copy the URL into the stores. shell.py says what each is for.
  function publish() {
    const subject = `${location.pathname} ${bioaxes.shownRun()}`;
    if (subject !== visited) [visited, visit] = [subject, visit + 1];
    const place = bioaxes.place();
    const { page, run, result } = place;
    const { rebuiltBy, usualResult } = rulesOf(page);
    const hasMoved = sendIfNew("place", place);
    sendIfNew("library", { page: usualResult ? page : "", run, result, edits, runsChanged });
    const state = { ...place, runs_changed: runsChanged };
    wantedView = JSON.stringify([page, ...rebuiltBy.map((name) => state[name])]);
    if (hasMoved) dispatchEvent(new Event("bioaxes-moved"));
    if (sendIfNew("view", wantedView)) document.getElementById("page").scrollTop = 0;
    else if (hasMoved) updateFragmentsAndFigures();
    bioaxes.markSideBar();
    const title = page === "axes" && place.axis ? `Axis ${place.axis}` : page.replace("-", " ");
    document.title = title ? `${title[0].toUpperCase()}${title.slice(1)} · bioaxes` : "bioaxes";
  }

  // Some inputs are tied to a parameter of the URL. When one changes, the other is set to match.
  bioaxes.followInputs = ({ inputs_list: [inputs], triggered }) => {
    const place = bioaxes.place();
    const stated = ({ id }) => place[id.query] || id.default;
    const differing = inputs.filter((input) => String(input.value ?? "") !== stated(input));
    if (triggered.some(({ prop_id }) => prop_id === "moved.data")) {
      for (const input of differing) setProps(input.id, { value: stated(input) });
    } else if (differing.length) {
      const query = differing.map(({ id, value }) => [id.query, value === id.default ? null : value]);
      bioaxes.setQuery(Object.fromEntries(query));
      for (const { id, value } of differing) if (!value) setProps(id, { value: id.default });
    }
  };

  bioaxes.setQuery = (changes) => {
    const query = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) {
      if ((value ?? "") === "") query.delete(name);
      else query.set(name, value);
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
    const url = new URL(href, location);
    if (url.pathname === location.pathname) {
      for (const pair of new URLSearchParams(location.search)) {
        if (isOfTable(pair) && !url.searchParams.has(pair[0])) url.searchParams.set(...pair);
      }
    }
    if (url.href !== location.href) history.pushState(null, "", url);
    publish();
  };

  // Build the page again after a run was renamed, labelled or deleted.
  bioaxes.refresh = ({ run, deleted }) => {
    edits += 1;
    const query = [...new URLSearchParams(location.search)];
    if (deleted && query.some(([, value]) => [run, `run:${run}`].includes(value))) {
      const rest = new URLSearchParams(query.filter(([name, value]) => name === "start" && value !== `run:${run}`));
      history.replaceState(null, "", `${location.pathname}${rest.size ? "?" : ""}${rest}`);
    }
    publish();
  };

  bioaxes.libraryChanged = () => {
    runsChanged += 1;
    publish();
  };

  bioaxes.openAxis = (axis) => {
    const { run, page, tab, measure } = bioaxes.place();
    const kept = Object.entries(page === "axes" ? { tab, measure } : {}).filter(([, value]) => value);
    const query = new URLSearchParams([["run", run], ["axis", axis], ...kept]);
    bioaxes.go(`/axes?${query}`);
  };

  bioaxes.openGroup = (group) => bioaxes.go(`/?${new URLSearchParams({ run: bioaxes.place().run, ...group })}`);

  bioaxes.switchRun = async (run) => {
    if (!run || run === bioaxes.shownRun()) return;
    const { page, run: atlas } = bioaxes.place();
    const { usualResult, keptAcrossRuns, asksAcrossRuns } = rulesOf(page);
    if (asksAcrossRuns) {
      const from = location.href;
      const answer = await bioaxes.ask(`/api/switch/${run}`, { method: "POST", body: JSON.stringify(bioaxes.place()) });
      const { href } = await answer.json();
      return location.href === from && bioaxes.go(href);
    }
    const query = new URLSearchParams(usualResult ? { run: atlas, result: run } : { run });
    for (const [name, value] of new URLSearchParams(location.search)) {
      // If the page compares two runs and the user picks the other one, the two change places.
      if (keptAcrossRuns.includes(name)) query.set(name, value === run ? atlas : value);
    }
    bioaxes.go(`/${page}?${query}`);
  };

  // A link made by `Place.link` lists after # the parameters that it changes. Only those are applied:
  // the rest of its address is from when it was drawn, and the URL may have changed since.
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
