// The Overview's map of the cell: fetches its scene, and keeps its view in step with the pointer,
// the keyboard, the search box and the URL. cell_map_canvas.js draws it.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const FLIGHT = 520; // Milliseconds.
  const SETTLE = 250;
  const CLOSEST = 8; // Font sizes between two genes.
  const STEP = 1.6;
  const GROUPS = { compartment: "compartment", system: "theme_number" };
  const NOWHERE = { compartment: null, theme_number: null, zoom: null };
  const PAINTED_BY = ["run", "theme", "edits", "colour", "highlight", "values", "column", "condition"];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const found = document.getElementsByClassName("cell-map");
  const element = (...parts) => bioaxes.element(...parts);
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const aimOf = ({ compartment, theme_number, zoom }) => JSON.stringify([compartment, theme_number, zoom]);
  let map = null;

  function rows(columns) {
    const made = columns.x.map(() => ({}));
    for (const [name, values] of Object.entries(columns)) values.forEach((value, at) => (made[at][name] = value));
    return made;
  }

  // Change the URL without a step for Back.
  function rewriteQuery(changes) {
    const query = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) {
      if ((value ?? "") === "") query.delete(name);
      else query.set(name, value);
    }
    history.replaceState(null, "", `/${query.size ? "?" : ""}${query}`);
  }
  const publish = () => bioaxes.go(location.pathname + location.search);

  class CellMap {
    view = { x: 0, y: 0, scale: 1, width: 0, height: 0, font: 11 };
    boxes = [];
    pointers = new Map();

    constructor(box) {
      Object.assign(this, { box, canvas: element("canvas", ""), tip: element("div", "map-tip") });
      this.tip.hidden = true;
      box.append(this.canvas, this.tip);
      this.resizes = new ResizeObserver(() => this.resize());
      this.resizes.observe(box);
      this.listen();
      this.follow();
    }

    get isLive() {
      return this.box.isConnected && bioaxes.isCurrent(this.box);
    }

    // Fetch the scene if the URL asks for another, and go where the URL says.
    async follow() {
      if (!this.isLive) return;
      const place = bioaxes.place();
      const body = JSON.stringify(Object.fromEntries(PAINTED_BY.map((name) => [name, place[name]])));
      if (body !== this.asked) {
        Object.assign(this, { asked: body, isLoading: true });
        this.box.ariaBusy = "true";
        const scene = await bioaxes
          .ask("/api/map", { method: "POST", body })
          .then((response) => response.json())
          .catch((error) => ({ error: error.message }));
        if (body !== this.asked) return;
        this.show(scene);
      }
      if (this.scene && this.isLive && aimOf(bioaxes.place()) !== this.aimed) this.aim({ atOnce: !this.aimed });
    }

    show({ error, legend, caption, ...scene }) {
      const [key, words] = this.box.nextElementSibling.children;
      const entry = ([name, colour]) => element("span", "", Object.assign(element("span", "dot"), { style: `background: ${colour}` }), name);
      key.replaceChildren(...(legend?.title ? [element("b", "", legend.title)] : []), ...(legend?.entries.map(entry) ?? []));
      Object.assign(words, { textContent: error ?? caption, className: error ? "error" : "" });
      // An earlier scene would pass for the one that was refused.
      this.scene = error ? null : { ...scene, circles: rows(scene.circles), dots: rows(scene.dots), names: rows(scene.names) };
      Object.assign(this, { isLoading: false, pointed: null });
      this.canvas.hidden = Boolean(error);
      if (error) [this.asked, this.box.ariaBusy] = [null, "false"];
      this.redraw();
    }

    measure() {
      const { clientWidth: width, clientHeight: height } = this.box;
      Object.assign(this.view, { width, height, font: clamp(Math.min(width / 85, height / 54), 10.5, 13) });
    }

    resize() {
      this.measure();
      if (this.scene && this.isLive) this.aim({ atOnce: true });
    }

    fitted([x, y, width, height]) {
      return { x, y, scale: Math.min(this.view.width / width, this.view.height / height) };
    }

    // The nearest view that shows nothing but the map.
    allowed({ x, y, scale }) {
      const whole = this.scene.windows.whole;
      const least = this.fitted(whole).scale;
      scale = clamp(scale, least, Math.max(least, CLOSEST * this.view.font));
      const play = (side) => (side / 2) * Math.min(1.15 * (1 - least / scale), 1);
      return { scale, x: clamp(x, whole[0] - play(whole[2]), whole[0] + play(whole[2])), y: clamp(y, whole[1] - play(whole[3]), whole[1] + play(whole[3])) };
    }

    aim({ atOnce }) {
      const [place, { windows }] = [bioaxes.place(), this.scene];
      const stated = place.zoom?.split(",").map(Number);
      const isUsable = stated?.length >= 4 && stated.every(Number.isFinite) && stated[2] > 0 && stated[3] > 0;
      const window = isUsable ? stated : (windows.theme_number[place.theme_number] ?? windows.compartment[place.compartment] ?? windows.whole);
      clearTimeout(this.settling);
      this.aimed = aimOf(place);
      this.measure();
      this.fly(this.fitted(window), atOnce ? 0 : FLIGHT);
    }

    fly(to, duration) {
      this.flight = { from: { ...this.view }, to: this.allowed(to), start: performance.now(), duration: calm.matches ? 0 : duration };
      if (!this.flight.duration) [this.flight] = [null, Object.assign(this.view, this.flight.to)];
      this.point({});
      this.redraw();
    }

    // The user's own move: by `across` and `down` pixels, and closer by `factor` around a point.
    move({ factor = 1, at, across = 0, down = 0, duration = 0 }) {
      if (!this.scene) return;
      const { width, height } = this.view;
      const from = this.flight?.to ?? this.view;
      const [left, top] = at ? [at[0] - width / 2, at[1] - height / 2] : [0, 0];
      const { scale } = this.allowed({ ...from, scale: from.scale * factor });
      this.fly({ scale, x: from.x + left / from.scale - (left + across) / scale, y: from.y - top / from.scale + (top + down) / scale }, duration);
      clearTimeout(this.settling);
      this.settling = setTimeout(() => this.settle(), SETTLE);
    }

    get isWhole() {
      return (this.flight?.to ?? this.view).scale < 1.001 * this.fitted(this.scene.windows.whole).scale;
    }

    // Write the view to the URL, with the group that fills it, so that the list beside it follows.
    settle() {
      clearTimeout(this.settling);
      this.settling = null;
      if (!this.isLive || !this.scene) return;
      const { x, y, scale } = this.flight?.to ?? this.view;
      const { width, height } = this.view;
      const fills = (own) => own.kind !== "axis" && Math.hypot(own.x - x, own.y - y) < own.radius && own.radius * scale > 0.3 * Math.min(width, height);
      const group = this.scene.circles.findLast(fills);
      const zoom = [x, y, width / scale, height / scale].map((value) => value.toFixed(2)).join();
      rewriteQuery({ ...NOWHERE, ...(this.isWhole ? {} : { zoom, ...(group && { [GROUPS[group.kind]]: group.number }) }) });
      this.aimed = aimOf(bioaxes.place());
      publish();
    }

    // What is on the screen, less any blank margin, and how many font sizes wide that is.
    get shownWindow() {
      const { x, y, scale, width, height, font } = this.view;
      const whole = this.scene.windows.whole;
      const [[left, right], [bottom, top]] = [[x, width], [y, height]].map(([middle, side], at) => [
        Math.max(middle - side / scale / 2, whole[at] - whole[at + 2] / 2),
        Math.min(middle + side / scale / 2, whole[at] + whole[at + 2] / 2),
      ]);
      return [(left + right) / 2, (bottom + top) / 2, right - left, top - bottom, ((right - left) * scale) / font].map((value) => value.toFixed(3)).join();
    }

    redraw() {
      if (this.frame || !this.scene) return;
      this.drawnAt = performance.now();
      this.frame = requestAnimationFrame(() => this.draw());
    }

    draw() {
      this.frame = null;
      if (!this.scene) return;
      const now = performance.now();
      if (this.flight) {
        const { from, to, start, duration } = this.flight;
        const passed = Math.min((now - start) / duration, 1);
        const eased = duration < FLIGHT ? 1 - (1 - passed) ** 2 : passed * passed * (3 - 2 * passed);
        const scale = from.scale * (to.scale / from.scale) ** eased;
        // The middle moves in step with the window's width, so that one point stays where it is.
        const gone = Math.abs(to.scale / from.scale - 1) < 1e-3 ? eased : (1 - from.scale / scale) / (1 - from.scale / to.scale);
        Object.assign(this.view, { scale, x: from.x + (to.x - from.x) * gone, y: from.y + (to.y - from.y) * gone });
        if (passed === 1) this.flight = null;
      }
      const { boxes, isFading } = bioaxes.drawScene(this.canvas, this.view, this.scene, { elapsed: now - this.drawnAt + 4, pointed: this.pointed });
      this.boxes = boxes;
      this.box.ariaBusy = String(Boolean(this.isLoading || this.flight || isFading));
      if (this.flight || isFading) this.redraw();
      this.drawnAt = now;
    }

    pick({ offsetX, offsetY }) {
      return this.scene ? bioaxes.pickOnMap(this.view, this.scene, this.boxes, offsetX, offsetY) : {};
    }

    point({ circle, gene }, { offsetX, offsetY } = {}) {
      const { tip, view } = this;
      if (circle !== this.pointed) this.redraw();
      [this.pointed, tip.hidden] = [circle, !circle];
      this.canvas.style.cursor = circle ? "pointer" : "";
      if (!circle) return;
      const title = gene ? `${gene}, in ${circle.label}` : circle.label;
      const hint = circle.kind === "axis" ? "Click to open the axis" : "Click to zoom in";
      tip.replaceChildren(element("b", "", title), element("p", "", circle.about), element("small", "", hint));
      const beside = (at, size, room) => `${Math.max(at + size + 14 < room ? at + 14 : at - size - 14, 0)}px`;
      Object.assign(tip.style, { left: beside(offsetX, tip.offsetWidth, view.width), top: beside(offsetY, tip.offsetHeight, view.height) });
    }

    open({ circle, gene }) {
      if (this.settling) this.settle(); // Back must lead to this view.
      if (circle?.kind !== "axis") return bioaxes.setQuery({ ...NOWHERE, ...(circle && { [GROUPS[circle.kind]]: circle.number }) });
      const lit = gene ? { tab: "genes", highlight: gene } : {};
      bioaxes.go(`/axes?${new URLSearchParams({ run: bioaxes.place().run, axis: circle.number, ...lit })}`);
    }

    act(action) {
      if (action === "whole") this.open({});
      else this.move({ factor: action === "in" ? STEP : 1 / STEP, duration: 200 });
    }

    drag(event) {
      const before = this.pointers.get(event.pointerId);
      const now = [event.offsetX, event.offsetY];
      const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
      const from = (point, origin) => Math.hypot(point[0] - origin[0], point[1] - origin[1]);
      if (!this.isDragged && from(now, before) < 4) return;
      this.isDragged = true;
      this.pointers.set(event.pointerId, now);
      const pinch = { factor: other && from(now, other) / Math.max(from(before, other), 1), at: other };
      this.move(other ? pinch : { across: now[0] - before[0], down: now[1] - before[1] });
    }

    listen() {
      const { box, canvas, pointers } = this;
      const on = (type, handle) => canvas.addEventListener(type, handle, { passive: false });
      on("pointerdown", (event) => {
        if (event.button) return;
        this.isDragged = pointers.size > 0;
        pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
        canvas.setPointerCapture(event.pointerId);
      });
      on("pointermove", (event) => (pointers.has(event.pointerId) ? this.drag(event) : this.flight || this.point(this.pick(event), event)));
      on("lostpointercapture", (event) => pointers.delete(event.pointerId));
      on("pointerleave", () => this.point({}));
      on("click", (event) => this.isDragged || this.open(this.pick(event)));
      on("wheel", (event) => {
        if (!this.scene || (event.deltaY >= 0 && this.isWhole && !event.ctrlKey && !this.settling)) return; // The page scrolls.
        event.preventDefault();
        const pixels = clamp(event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1), -150, 150);
        this.move({ factor: Math.exp(-pixels / 350), at: [event.offsetX, event.offsetY], duration: 140 });
      });
      box.addEventListener("click", ({ target }) => target.dataset.zoom && this.act(target.dataset.zoom));
      box.addEventListener("keydown", (event) => {
        const action = { "+": "in", "=": "in", "-": "out", 0: "whole", Home: "whole" }[event.key];
        const [across, down] = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key] ?? [];
        if (event.ctrlKey || event.metaKey || event.altKey || (!action && across === undefined)) return;
        event.preventDefault();
        if (action) this.act(action);
        else this.move({ across: 90 * across, down: 90 * down, duration: 200 });
      });
    }
  }

  new MutationObserver(() => {
    if (found[0] === map?.box) return;
    map?.resizes.disconnect();
    bioaxes.cellMap = map = found[0] && new CellMap(found[0]);
  }).observe(document.body, { childList: true, subtree: true });
  addEventListener("bioaxes-moved", () => map?.follow());

  let typing;
  document.addEventListener("input", ({ target }) => {
    if (target.id !== "search") return;
    clearTimeout(typing);
    typing = setTimeout(() => {
      if (!map?.isLive) return;
      rewriteQuery({ ...NOWHERE, highlight: target.value.trim() });
      publish();
    }, SETTLE);
  });

  // Before export.js reads the button, tell it what the screen shows.
  document.addEventListener(
    "click",
    ({ target }) => {
      const button = target.closest(".map-card [data-export]");
      if (!button || !map?.scene) return;
      if (map.settling) map.settle();
      button.dataset.export = JSON.stringify({ ...JSON.parse(button.dataset.export), view: { zoom: map.shownWindow } });
    },
    true,
  );
})(window.bioaxes);
