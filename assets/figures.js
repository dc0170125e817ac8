// Tells the server how much room each figure has, and makes the figures' points clickable.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const reported = new WeakMap();
  const timers = new WeakMap();

  function report(box) {
    // Room for a scroll bar is kept, so that a tall figure does not change the width.
    const size = { width: box.offsetWidth - 12, height: box.offsetHeight - 2, page: bioaxes.place().page };
    if (!box.isConnected || size.width <= 0 || JSON.stringify(size) === reported.get(box)) return;
    reported.set(box, JSON.stringify(size));
    window.dash_clientside.set_props({ part: "size", slot: box.dataset.slot }, { data: size });
  }

  const resizes = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (!target.isConnected) resizes.unobserve(target);
      clearTimeout(timers.get(target));
      timers.set(target, setTimeout(report, reported.has(target) ? 80 : 0, target));
    }
  });
  const watched = new WeakSet();
  const boxes = document.getElementsByClassName("figure-box");
  new MutationObserver(() => {
    for (const box of boxes) {
      if (!watched.has(box)) resizes.observe(box);
      watched.add(box);
    }
  }).observe(document.body, { childList: true, subtree: true });

  // A point's data may name an axis or a theme to open, changes to the URL's query, or another address.
  bioaxes.followClick = (click) => {
    const { axis, theme, query, href } = click?.points[0]?.customdata ?? {};
    if (axis !== undefined) bioaxes.openAxis(axis);
    if (theme !== undefined) bioaxes.openTheme(theme);
    if (query) bioaxes.setQuery(query);
    if (href) bioaxes.go(href);
  };
})(window.bioaxes);
