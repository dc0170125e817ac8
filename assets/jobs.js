// Follows the jobs, in the header of every page and in the pages' lists. Rows are updated in
// place: redrawing them through Dash every second would swallow clicks on Cancel.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const watched = new Set();
  let library = null;
  let earlier = null;
  let shown = {};

  function newRow(job) {
    const { element } = bioaxes;
    const words = element("div", "words", element("b", ""), element("small", ""), element("progress", ""));
    const again = element("button", "button small", "Start again");
    const row = element("div", "job", words, element("a", "button small", "Open"), again, element("button", "button small"));
    row.dataset.job = job.id;
    const act = (action) => update(`/api/jobs/${job.id}/${action}`, { method: "POST" });
    again.onclick = () => act("again");
    row.children[3].onclick = () => act(row.dataset.action);
    return row;
  }

  // Draws what a job measures as it goes, such as its loss.
  function plotCurves(row, curves) {
    const named = Object.entries(curves);
    const points = named.reduce((sum, [, values]) => sum + values.length, 0);
    const plot = row.querySelector(".curves") || (points && row.appendChild(bioaxes.element("div", "curves")));
    if (!points || plot.dataset.points === String(points)) return;
    plot.dataset.points = points;
    const look = getComputedStyle(row);
    const [ink, line, ...colours] = ["ink", "line", "accent", "highlight", "muted"].map((name) => look.getPropertyValue(`--${name}`));
    const traces = named.map(([name, y]) => ({ name, y, x0: 1, mode: y.length > 1 ? "lines" : "markers" }));
    const axis = { gridcolor: line, zeroline: false, automargin: true };
    const layout = {
      height: 170,
      margin: { l: 36, r: 8, t: 6, b: 20 },
      font: { color: ink, size: 11 },
      colorway: colours,
      showlegend: true,
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      xaxis: { ...axis, title: { text: "Epoch", standoff: 2 } },
      yaxis: axis,
    };
    requestAnimationFrame(() => Plotly.react(plot, traces, layout, { staticPlot: true }));
  }

  function show(list, jobs, waiting = "") {
    const rows = jobs.map((job) => {
      const row = list.querySelector(`[data-job="${job.id}"]`) || newRow(job);
      const [words, open, again, button] = row.children;
      const texts = [job.title, job.text + waiting];
      texts.forEach((text, at) => words.children[at].textContent !== text && (words.children[at].textContent = text));
      Object.assign(words.lastChild, { value: job.done, hidden: !job.active });
      Object.assign(row.dataset, { status: job.status, action: job.active ? "cancel" : "dismiss" });
      if (list.dataset.jobs) plotCurves(row, job.curves);
      const action = job.active ? "Cancel" : "Dismiss";
      if (button.textContent !== action) button.textContent = action;
      again.hidden = job.active || job.status === "done";
      open.hidden = !job.href;
      open.setAttribute("href", job.href || "");
      return row;
    });
    const same = rows.length === list.children.length && rows.every((row, at) => row === list.children[at]);
    if (!same) list.replaceChildren(...rows);
  }

  async function update(url = "/api/jobs", options = {}) {
    const header = document.getElementById("header-jobs");
    try {
      const run = bioaxes.shownRun();
      const { jobs, runs, exists } = await (await bioaxes.ask(`${url}?${new URLSearchParams({ run })}`, options)).json();
      // A form keeps its entries over a reload, but a dialog would lose them.
      if (bioaxes.isBehind && !document.querySelector("[role=dialog]")) return location.reload();
      if (run === shown.run && exists !== shown.exists) bioaxes.refresh({});
      if (run !== shown.run || exists !== shown.exists) bioaxes.markSideBar(exists ? null : run);
      shown = { run, exists };
      const active = jobs.filter((job) => job.active).reverse();
      earlier ??= new Set(jobs.filter((job) => !job.active).map((job) => job.id));
      for (const { id } of jobs) if (!earlier.has(id)) watched.add(id);
      // The header keeps the last job that ended with this tab open, so that its end is not missed.
      const ended = jobs.filter((job) => watched.has(job.id));
      const waiting = active.length > 1 ? ` · ${active.length - 1} more waiting` : "";
      show(header, (active.length ? active : ended).slice(0, 1), waiting);
      for (const list of document.querySelectorAll("[data-jobs]")) {
        const own = (job) => job.page === list.dataset.jobs && (job.status !== "done" || watched.has(job.id));
        show(list, list.dataset.jobs === "all" ? jobs : jobs.filter(own));
      }

      const now = `${runs} ${jobs.filter((job) => job.status === "done").map((job) => job.id)}`;
      if (library !== null && now !== library) bioaxes.libraryChanged();
      library = now;
    } catch (error) {
      header.replaceChildren(bioaxes.element("span", "error", error.message));
    }
  }

  bioaxes.followJobs = async () => {
    if (!document.hidden || watched.size) await update();
    setTimeout(bioaxes.followJobs, bioaxes.place().page === "runs" ? 500 : 1000);
  };
})(window.bioaxes);
