// The URL is the state. This file turns it into the stores `view` and `place`, which the server's
// callbacks read, and keeps links, Back and the theme in step with it.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  let theme = localStorage.getItem("bioaxes-theme") || (prefersDark ? "dark" : "light");
  const sent = {};
  let edits = 0;
  let libraryChanges = 0;
  document.documentElement.dataset.theme = theme;

  bioaxes.place = () => ({
    run: "human",
    ...Object.fromEntries(new URLSearchParams(location.search)),
    page: location.pathname.replace(/^\/|\/$/g, ""),
    theme,
    edits,
  });

  function send(store, data) {
    const isNew = JSON.stringify(data) !== sent[store];
    sent[store] = JSON.stringify(data);
    if (isNew) setProps(store, { data });
    return isNew;
  }

  function publish() {
    const place = bioaxes.place();
    const { run, start, aspect } = place;
    send("place", place);
    send("library", { run, edits, libraryChanges });
    // Nothing but another starting point may clear the form on the Runs page.
    const view = { runs: { start, aspect }, evaluation: { edits, libraryChanges } }[place.page] ?? { edits };
    if (send("view", { page: place.page, run, ...view })) document.getElementById("page").scrollTop = 0;
    const page = place.page === "axes" && place.axis ? `Axis ${place.axis}` : place.page;
    document.title = page ? `${page[0].toUpperCase()}${page.slice(1)} · bioaxes` : "bioaxes";
  }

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
    if (deleted && run === bioaxes.place().run) history.replaceState(null, "", location.pathname);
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
    const { run, page, tab } = bioaxes.place();
    const query = new URLSearchParams({ run, axis, ...(page === "axes" && tab ? { tab } : {}) });
    bioaxes.go(`/axes?${query}`);
  };

  bioaxes.switchRun = (run) => {
    const place = bioaxes.place();
    if (run && run !== place.run) bioaxes.go(`/${place.page}?${new URLSearchParams({ run })}`);
  };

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
      bioaxes.go(link.getAttribute("href"));
    }
  });
})(window.bioaxes);
