// The URL is the state. This file turns it into the stores `view` and `place`, which the server's
// callbacks read, and keeps links, Back and the theme in step with it.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  let theme = localStorage.getItem("bioaxes-theme") || (prefersDark ? "dark" : "light");
  let shownView = null;
  let edits = 0;
  document.documentElement.dataset.theme = theme;

  bioaxes.place = () => ({
    run: "human",
    ...Object.fromEntries(new URLSearchParams(location.search)),
    page: location.pathname.replace(/^\/|\/$/g, ""),
    theme,
    edits,
  });

  function publish() {
    const place = bioaxes.place();
    const view = { page: place.page, run: place.run, start: place.start, edits };
    setProps("place", { data: place });
    if (JSON.stringify(view) !== shownView) {
      shownView = JSON.stringify(view);
      setProps("view", { data: view });
      document.getElementById("page").scrollTop = 0;
    }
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
  };

  bioaxes.go = (href) => {
    if (href !== location.pathname + location.search) history.pushState(null, "", href);
    publish();
  };

  // Draw the page again, after something that it shows was changed.
  bioaxes.refresh = () => {
    edits += 1;
    publish();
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
