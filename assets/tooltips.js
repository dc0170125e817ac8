// One tooltip for every element with a data-tip, on hover and on keyboard focus.
(function () {
  const tooltip = Object.assign(document.createElement("div"), { id: "tooltip", hidden: true });
  tooltip.setAttribute("role", "tooltip");
  document.body.append(tooltip);
  let timer;

  function hide() {
    clearTimeout(timer);
    tooltip.hidden = true;
  }

  function show(owner) {
    if (!owner.isConnected) return;
    Object.assign(tooltip, { textContent: owner.dataset.tip, hidden: false });
    const { left, top, bottom } = owner.getBoundingClientRect();
    const below = bottom + tooltip.offsetHeight + 12 < innerHeight;
    tooltip.style.left = `${Math.min(left, innerWidth - tooltip.offsetWidth - 8)}px`;
    tooltip.style.top = `${below ? bottom + 6 : top - tooltip.offsetHeight - 6}px`;
  }

  function consider({ type, target }) {
    hide();
    const owner = target.closest?.("[data-tip]");
    if (owner && (type === "mouseover" || target.matches(":focus-visible"))) {
      timer = setTimeout(show, 250, owner);
    }
  }

  for (const type of ["mouseover", "focusin"]) document.addEventListener(type, consider);
  for (const type of ["click", "keydown", "scroll"]) document.addEventListener(type, hide, true);
})();
