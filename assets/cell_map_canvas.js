// Draws a scene of the map of the cell (see map_scene.py) as theme_map.py does for print.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const FADE = 160; // Milliseconds.
  const SMALLEST_TARGET = 4; // Pixels of radius.

  // `view` has the middle `x`, `y` in units of the map, `scale` in pixels to a unit, and `width`,
  // `height` and `font` in pixels.
  const onScreen = (view, { x, y }) => [view.width / 2 + (x - view.x) * view.scale, view.height / 2 - (y - view.y) * view.scale];
  const isSeen = (view, [x, y], reach) => x > -reach && y > -reach && x < view.width + reach && y < view.height + reach;

  function disc(pen, [x, y], radius, fill, edge, width) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    if (fill) Object.assign(pen, { fillStyle: fill }).fill();
    if (edge) Object.assign(pen, { strokeStyle: edge, lineWidth: width }).stroke();
  }

  function drawCircles(pen, view, { circles }, showsMembers) {
    for (const circle of circles) {
      const [middle, radius] = [onScreen(view, circle), circle.radius * view.scale];
      if (!isSeen(view, middle, radius)) continue;
      const edge = showsMembers && circle.kind === "axis" && !circle.is_lit ? circle.fill : circle.edge;
      disc(pen, middle, radius, showsMembers ? circle.tint : circle.fill, edge, (circle.is_lit ? 0.16 : 0.06) * view.font);
    }
  }

  function drawDots(pen, view, { dots, look }, areNamed) {
    pen.font = `${look.geneFont * view.font}px ${look.family}`;
    pen.textAlign = "center";
    const seen = dots.filter((dot) => isSeen(view, onScreen(view, dot), view.scale));
    for (const dot of seen) {
      disc(pen, onScreen(view, dot), look.dotRadius * view.scale, areNamed ? dot.pale : dot.fill, dot.is_lit && look.highlight, 0.16 * view.font);
    }
    pen.fillStyle = look.ink;
    if (areNamed) for (const dot of seen) pen.fillText(dot.symbol, ...onScreen(view, dot));
  }

  function drawName(pen, { font }, look, name, [x, y]) {
    const [size, last] = [name.size * font, name.lines.length - 1];
    const step = size * look.lineHeight;
    const [own, small] = [`${name.bold ? "bold " : ""}${size}px ${look.family}`, `${look.noteFont * size}px ${look.family}`];
    const widthOf = (text, type) => Object.assign(pen, { font: type }).measureText(text).width;
    const note = name.note ? widthOf(` ${name.note}`, small) : 0;
    const widths = name.lines.map((line, at) => widthOf(line, own) + (at === last ? note : 0));
    const [width, height] = [Math.max(...widths), name.lines.length * step];
    const baseline = (at) => y + (at - last / 2) * step + 0.35 * size;
    const runs = name.lines.map((line, at) => [own, line, x - widths[at] / 2, baseline(at)]);
    if (note) runs.push([small, ` ${name.note}`, x + widths[last] / 2 - note, baseline(last)]);
    Object.assign(pen, { globalAlpha: name.alpha, textAlign: "left", textBaseline: "alphabetic", lineJoin: "round" });
    Object.assign(pen, { strokeStyle: look.paper, lineWidth: look.halo * font, fillStyle: name.is_quiet ? look.muted : look.ink });
    for (const way of ["strokeText", "fillText"]) {
      for (const [type, ...run] of runs) Object.assign(pen, { font: type })[way](...run);
    }
    pen.globalAlpha = 1;
    return { name, x, y, width, height };
  }

  // Returns the boxes of the names on the screen, and whether one of them is still fading.
  bioaxes.drawScene = (canvas, view, scene, { elapsed, pointed }) => {
    const { look, circles } = scene;
    const [pen, zoom] = [canvas.getContext("2d"), view.scale / view.font];
    const [width, height] = [view.width, view.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, view.width, view.height);
    pen.textBaseline = "middle";
    drawCircles(pen, view, scene, zoom >= look.dotsFrom);
    if (zoom >= look.dotsFrom) drawDots(pen, view, scene, zoom >= look.genesFrom);
    if (pointed) disc(pen, onScreen(view, pointed), pointed.radius * view.scale, null, look.ink, 1.5);

    const boxes = [];
    let isFading = false;
    for (const name of scene.names.toReversed()) {
      const wanted = Number(name.start <= zoom && zoom < name.end);
      const change = Math.min(elapsed / FADE, Math.abs(wanted - (name.alpha ??= wanted)));
      name.alpha += wanted ? change : -change;
      isFading ||= name.alpha !== wanted;
      if (!name.alpha) continue;
      let [x, y] = onScreen(view, name);
      y -= name.lift * view.font;
      const half = (name.width * view.font) / 2;
      if (!isSeen(view, [x, y], half)) continue;
      if (circles[name.circle].kind === "compartment" && isSeen(view, [x, y], 0)) x = Math.min(Math.max(x, half), view.width - half);
      boxes.unshift(drawName(pen, view, look, name, [x, y]));
    }
    return { boxes, isFading };
  };

  // What a pointer at `x`, `y` means: a name's circle, or the innermost one that is large enough to aim at.
  bioaxes.pickOnMap = (view, { circles, dots, look }, boxes, x, y) => {
    const named = boxes.find((box) => Math.abs(box.x - x) < box.width / 2 && Math.abs(box.y - y) < box.height / 2);
    if (named) return { circle: circles[named.name.circle] };
    const holds = (thing, radius) => {
      const [left, top] = onScreen(view, thing);
      return Math.hypot(left - x, top - y) <= radius * view.scale;
    };
    const dot = view.scale / view.font >= look.dotsFrom && dots.find((own) => holds(own, look.dotRadius));
    if (dot) return { circle: circles[dot.circle], gene: dot.symbol };
    return { circle: circles.findLast((own) => (own.is_lit || own.radius * view.scale >= SMALLEST_TARGET) && holds(own, own.radius)) };
  };
})(window.bioaxes);
