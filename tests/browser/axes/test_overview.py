import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from axes.machines import axis_of
from browsing import downloaded, go, upload

SPOT = """([kind, number]) => {
  const { view, scene, box } = bioaxes.cellMap, { left, top } = box.getBoundingClientRect();
  const { x, y } = scene.circles.find((own) => own.kind === kind && own.number === number);
  return [left + view.width / 2 + (x - view.x) * view.scale,
    top + view.height / 2 - (y - view.y) * view.scale];
}"""


def names(page):
    """The names on the screen, once the map is at rest."""
    page.wait_for_function(
        "() => { const map = bioaxes.cellMap;"
        " return map?.scene && !map.isLoading && !map.frame && !map.settling; }"
    )
    return page.evaluate("bioaxes.cellMap.boxes.map((box) => box.name.lines.join(' '))")


def test_from_the_cell_to_a_compartment_a_system_and_an_axis(page, human):
    axis = axis_of(human, "MED1 MED4 MED6")
    system = human.grouping.systems["label"][axis["theme"]]
    go(page, "/")
    expect(page.locator(".lead")).to_contain_text("An axis is a group of genes")
    count = (human.axes["support"] == "uncharacterised").sum()
    expect(page.locator(".stat.uncharacterised b")).to_have_text(str(count))
    assert set(human.grouping.compartments["label"]) <= set(names(page))
    assert axis["label"] not in names(page)

    page.click(".compartment >> text=Nucleus")
    page.click(f".system >> text='{system}'")
    expect(page.locator(".map-card h2")).to_have_text(f"Cell › Nucleus › {system}")
    assert axis["label"] in names(page)
    page.click(".switch >> text=Stability")
    expect(page.locator(".map-key > span").first).to_have_text("Stability above 0.8")
    assert axis["label"] in names(page)
    spot = page.evaluate(SPOT, ["axis", int(axis["axis"])])
    page.mouse.move(*spot)
    expect(page.locator(".map-tip")).to_contain_text(f"Axis {axis['axis']}, with")
    page.mouse.click(*spot)
    expect(page.locator(".axis-facts")).to_contain_text(re.compile(r"Stability (0\.[89]|1)"))
    expect(page.locator(".axis-facts .number")).to_have_text(f"Axis {axis['axis']}")
    page.go_back()
    assert axis["label"] in names(page)


def test_wheel_drag_and_keys_move_the_map_and_the_export_shows_the_same(page, human, tmp_path):
    go(page, "/")
    whole, spot = names(page), page.evaluate(SPOT, ["compartment", 0])
    page.mouse.move(*spot)
    for _ in range(3):
        page.mouse.wheel(0, -150)
    expect(page.locator(".map-card h2")).to_contain_text("Cell › Nucleus")
    closer = names(page)
    assert set(closer) - set(whole)
    page.mouse.down()
    page.mouse.move(spot[0] + 150, spot[1] + 60, steps=3)
    page.mouse.up()
    assert names(page) != closer
    expect(page).to_have_url(re.compile(r"/\?.*zoom="))

    uncut = page.evaluate(
        """() => { const { boxes, view } = bioaxes.cellMap;
        return boxes.filter(({ x, y }) => Math.abs(x - view.width / 2) < view.width / 2 - 130
          && Math.abs(y - view.height / 2) < view.height / 2 - 40)
          .map((box) => box.name.lines); }"""
    )
    page.click(".map-card >> text=Export")
    drawing = ElementTree.parse(downloaded(page, "[data-format=svg]", tmp_path))
    assert drawing.find(".//{*}image") is None
    printed = ["".join(text.itertext()) for text in drawing.findall(".//{*}text")]
    assert len(uncut) > 10
    assert all(any(text.startswith("".join(lines)) for text in printed) for lines in uncut)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.focus(".cell-map")
    page.keyboard.press("0")
    assert names(page) == whole
    page.keyboard.press("+")
    closer = names(page)
    page.keyboard.press("ArrowRight")
    assert whole != closer != names(page)


def test_search_lights_up_its_hits(page, human):
    go(page, "/?compartment=0")
    page.fill("#search", "bbs7")
    count = (human.members["symbol"] == "BBS7").sum()
    expect(page.locator(".map-tree h2")).to_contain_text(f"{count} ax")
    expect(page.locator(".map-card figcaption")).to_contain_text("found by “bbs7”")
    expect(page.locator(".map-tree")).to_contain_text("BBSome")
    assert any(name.startswith("BBSome") for name in names(page))
    assert page.evaluate("bioaxes.cellMap.scene.circles.filter((c) => c.is_lit).length") == count
    page.click(".map-tree >> text=Clear")
    expect(page.locator(".map-card figcaption")).not_to_contain_text("found by")
    page.fill("#search", "")


def test_pasted_or_uploaded_values_colour_the_map(page, write):
    go(page, "/")
    page.click("text=Your values…")
    page.get_by_label("Genes and values").fill("TP53\nMDM2")
    page.click("#values-use")
    expect(page.locator("#values-error")).to_contain_text("No gene has a value")
    page.get_by_label("Genes and values").fill("BBS1 2\nBBS2 3\nBBS4 2\nBBS7 -1\nnonesuch 4")
    page.click("#values-use")
    expect(page.locator(".map-card figcaption")).to_contain_text(re.compile("4 genes.* 1 row"))
    expect(page.locator(".map-card .switch [aria-current=true]").last).to_have_text("Yours")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.click("text=Change…")
    upload(page, "values", write("half-life.csv", "gene,hours\nMED1,2\nMED4,8\nMED6,5\n"))
    expect(page.locator(".file-row")).to_contain_text("half-life.csv")
    page.click("#values-use")
    expect(page.locator(".map-key b")).to_have_text("hours")
    page.click(".switch >> text=Age")
    expect(page.locator(".map-key b")).to_have_text("Age")
