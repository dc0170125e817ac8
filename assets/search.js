// The header's search box: results as you type, arrows to choose, Enter to open.
(function () {
  const results = () => document.getElementById("search-results");
  let latest = Promise.resolve();
  let asked = 0;

  const element = (...parts) => window.bioaxes.element(...parts);

  function row(hit) {
    const made = element(
      "a",
      "hit",
      element("span", "caps", hit.kind),
      element("span", "words", element("b", "", hit.title), element("small", "", hit.detail)),
      element("span", "where", element("span", "", hit.where), element("small", hit.support, hit.verdict)),
    );
    made.setAttribute("href", hit.href);
    const profile = element("a", "profile", "Profile");
    profile.setAttribute("href", hit.profile);
    profile.ariaLabel = `Profile of ${hit.title}`;
    const links = hit.profile ? [made, profile] : [made];
    for (const link of links) link.setAttribute("role", "option");
    return element("div", "hit-row", ...links);
  }

  function choose(step) {
    const links = [...results().querySelectorAll("a")];
    const current = links.findIndex((link) => link.ariaSelected === "true");
    const next = links[(current + step + links.length) % links.length];
    for (const link of links) link.ariaSelected = String(link === next);
    next?.scrollIntoView({ block: "nearest" });
  }

  async function find(q) {
    const own = ++asked;
    const query = new URLSearchParams({ run: window.bioaxes.place().run, q });
    const answer = await window.bioaxes
      .ask(`/api/search?${query}`)
      .then((response) => response.json())
      .catch((error) => ({ error: error.message }));
    if (own !== asked) return;
    const empty = answer.error || "Nothing matches. Try a gene symbol, or the start of a word.";
    results().replaceChildren(...(answer.length ? answer.map(row) : [element("p", "muted", empty)]));
    results().hidden = !q.trim();
    choose(1);
  }

  for (const type of ["input", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (target.id === "search") latest = find(target.value);
    });
  }

  document.addEventListener("keydown", async (event) => {
    if (event.key === "/" && !event.target.closest("input, textarea")) {
      event.preventDefault();
      document.getElementById("search").select();
    }
    if (event.target.id !== "search") return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      choose(event.key === "ArrowDown" ? 1 : -1);
    } else if (event.key === "Escape" || event.key === "Tab") {
      results().hidden = true;
    } else if (event.key === "Enter") {
      await latest;
      results().querySelector("a[aria-selected=true]")?.click();
    }
  });

  document.addEventListener("click", ({ target }) => {
    if (target.id === "search" || !results()) return;
    asked += 1;
    results().hidden = true;
    if (target.closest(".hit-row")) document.getElementById("search").blur();
  });
})();
