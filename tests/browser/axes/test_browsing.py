import re

from playwright.sync_api import expect

import bioaxes
from bioaxes.axes.neighbourhood import telling_first
from browsing import CLIPPED_TEXTS, choose, choose_run, click_mark, go, held_back
from support import wait_until


def shows_axis(page, axis):
    expect(page.locator(".axis-facts .number")).to_have_text(f"Axis {axis}")


def test_from_the_overview_to_an_axis_and_back(page, human):
    go(page, "/")
    expect(page.locator(".stat.supported b")).to_have_text(f"{human.summary['supported_axes']:,}")
    go(page, "/?tab=map")
    expect(page.locator(".scatterlayer .point")).to_have_count(len(human.axes))
    assert page.evaluate(CLIPPED_TEXTS) == []
    assert (
        page.evaluate("document.querySelector('.js-plotly-plot')._context.showSendToCloud") is False
    )

    first, second = human.axes.index[:2]
    page.locator(".starters a").first.click()
    shows_axis(page, first)
    page.click(f".axis-table [row-id='{second}'] [col-id=label]")
    shows_axis(page, second)
    expect(page).to_have_url(re.compile(f"axis={second}$"))
    expect(page.locator(f"[row-id='{second}']")).not_to_have_css("box-shadow", "none")
    page.go_back()
    shows_axis(page, first)
    page.go_back()
    click_mark(page, page.locator(".scatterlayer .point").last)
    expect(page.locator(".verdict.supported")).to_be_visible()


def axis_of(atlas, *symbols):
    """Return the smallest axis with these members."""
    counts = atlas.members[atlas.members["symbol"].isin(symbols)]["axis"].value_counts()
    return atlas.axes["members"][counts.index[counts == len(symbols)]].idxmin()


def test_search_and_keywords_light_up_terms_and_genes(page, human):
    go(page, "/")
    page.fill("#search", "chaperonin")
    page.press("#search", "Enter")
    expect(page.locator(".axis-head h1")).to_have_text("Chaperonin-containing T-complex")
    expect(page.locator(".axis-head mark")).to_have_text("Chaperonin")
    page.click(".keyword >> text=folding")
    lit = page.locator(".ytick tspan[style*='194, 24, 91'], .ytick tspan[style*='c2185b']")
    expect(lit.first).to_contain_text("folding")
    page.click(".tabs >> text=Terms")
    terms = human.terms_of(axis_of(human, "TCP1", *(f"CCT{n}" for n in "234578")))["name"]
    expect(page.locator("#term-table .ag-row.lit [col-id=name]")).to_have_text(
        [re.compile("folding")] * terms.str.contains("folding").sum()
    )
    expect(page.locator("#term-table [col-id=term] a").first).to_have_attribute(
        "href", re.compile("amigo.*GO:")
    )

    page.keyboard.press("/")
    page.keyboard.type("MED12")
    expect(page.locator(".hit .where").first).to_contain_text(re.compile("Member of.*Mediator"))
    page.keyboard.press("Enter")
    expect(page.locator(".axis-head h1")).to_have_text("Mediator complex")
    expect(page.locator("#gene-table .ag-row.lit [col-id=symbol]")).to_have_text("MED12")
    page.click(".tabs >> text=Network")
    expect(page.locator(".textpoint >> text='MED12'")).to_be_visible()
    assert page.evaluate(CLIPPED_TEXTS) == []
    page.click(".tabs >> text=Taxa")
    expect(page.locator(".axis-body svg text", has_text="Fruit fly")).to_be_visible()


def test_a_machine_leads_with_its_members_and_links_to_the_axes_in_and_around_it(page, human):
    whole = human.axes.query("label == 'Cytosolic ribosome'").iloc[0]
    go(page, "/axes")
    shows_axis(page, whole["axis"])
    source = page.locator(".axis-name a")
    expect(source).to_contain_text(f"{whole['label_genes']} of {whole['members']} members, GO CC")
    expect(source).to_have_attribute("href", re.compile("GO:0022626$"))
    ranked = human.members_of(whole["axis"])["symbol"].tolist()
    assert page.locator(".members a").all_text_contents()[:5] == ranked[:5]

    part = page.locator(".nesting > a").first
    label = part.text_content()
    part.click()
    expect(page.locator(".axis-head h1")).to_have_text(label)
    expect(page.locator(".nesting .caps").first).to_have_text("Inside")
    page.locator(".nesting > a").first.click()
    shows_axis(page, whole["axis"])

    page.click(".tabs >> text=Members")
    expect(page.locator("#gene-table [row-index='0'] [col-id=symbol]")).to_have_text(ranked[0])
    page.evaluate(f"dash_ag_grid.getApi('gene-table').ensureIndexVisible({len(ranked)})")
    near = page.locator(f"#gene-table [row-index='{len(ranked)}'] [col-id=weight]")
    expect(near).to_have_text("only near")
    page.locator(".members a").first.click()
    expect(page.locator("h1")).to_have_text(ranked[0])
    page.locator(".memberships").get_by_text("Cytosolic ribosome", exact=True).click()
    expect(page.locator("figcaption")).to_contain_text("members, and their interactions")
    shows_axis(page, whole["axis"])


def test_each_kind_of_axis_fits_the_screen_and_states_its_support(page, human, paper):
    go(page, "/axes?tab=keywords")
    for atlas, kind, verdict, caption in [
        (human, "label == 'Mediator complex'", "Supported", "Lin similarity of the"),
        (human, "terms == 1", "Supported", "attached only 1 term"),
        (human, "terms == 4", "Supported", "its 4 terms"),
        (human, "support == 'uncharacterised' and terms == 0", "Uncharacterised", "no term"),
        (human, "terms == 0 and support_p == 1", "Chance level|Unchar", "their partners"),
        (paper, "terms > 100", "Supported", "Named: the best-supported"),
        (paper, "terms == 3 and support == 'chance level'", "Do not report it", "its 3 terms"),
    ]:
        go(page, f"/axes?run={atlas.record.id}&axis={atlas.axes.query(kind).index[0]}")
        expect(page.locator(".verdict")).to_contain_text(re.compile(verdict))
        expect(page.locator("figcaption")).to_contain_text(caption)
        expect(page.locator(".hm image")).to_be_visible()
        expect(page.locator(".main-svg").first).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".keyword").first).to_be_visible()
        assert page.evaluate(CLIPPED_TEXTS) == []


def test_the_table_filters_sorts_and_works_by_keyboard(page, human):
    go(page, "/axes")
    top = page.locator(".axis-table [row-index='0']")
    page.click(".ag-header-cell[col-id=members]")
    expect(top.locator("[col-id=members]")).to_have_text("3")
    page.get_by_role("textbox", name="Any support").click()
    expect(page.get_by_role("option")).to_have_text(
        [re.compile(f"^{name}") for name in ("Supported", "Uncharacterised", "Chance level")]
    )
    page.click("role=option[name=/^Uncharacterised/]")
    expect(top.locator(".badge.uncharacterised")).to_be_visible()
    choose(page, "Any support", re.compile("^Supported"))
    page.get_by_label("Filter the axes").fill("med12 med31")
    expect(top).to_contain_text(re.compile(r"Mediator complexGO CC \d+/\d+"))
    top.locator("[col-id=label]").press("Enter")
    expect(page.locator(".axis-head h1")).to_contain_text("Mediator")

    page.click("text=Label and note")
    page.fill("#edit-note", "Ask Ana")
    page.click("#edit-save")
    expect(page.locator(".axis-note")).to_have_text("Ask Ana")
    expect(page.get_by_label("Filter the axes")).to_have_value("med12 med31")
    expect(top).to_contain_text("Mediator")
    go(page, "/runs")
    go(page, "/axes")
    expect(page.get_by_label("Filter the axes")).to_be_empty()


def test_annotation_types_stand_side_by_side(page):
    go(page, "/axes?tab=types")
    expect(page.locator(".types h2")).to_have_text(["GO BP", "GO MF", "GO CC", "Reactome"])
    axis = page.locator(".axis-facts .number").text_content().split()[1]
    page.locator(".types a").last.click()
    expect(page.locator("#run-picker")).to_have_value(re.compile("Reactome"))
    expect(page.locator("figcaption")).to_contain_text("Gene overlap")
    shows_axis(page, axis)
    page.click("#side-bar >> text=Evolution")
    expect(page.locator(".histogram.conservation")).to_contain_text("needs GO terms")
    expect(page.locator(".classes")).to_contain_text("Eukaryotes")
    page.click("#side-bar >> text=Interactions")
    expect(page.locator(".notice")).to_contain_text("not part of GO")


def test_a_pair_of_terms_shows_its_genes(page, human):
    pair = bioaxes.interactions(human).iloc[3]
    go(page, "/interactions")
    page.click("#pair-table [row-index='3'] [col-id=name_a]")
    expect(page.locator("figcaption")).to_contain_text(pair["name_b"])
    expect(page.locator(".evidence")).to_contain_text(f"{pair['edges']} edges")
    expect(page.locator(".legendtext").first).to_have_text("First term only")
    assert page.evaluate(CLIPPED_TEXTS) == []
    page.click(".pair-head >> text=Export")
    expect(page.locator("#export-preview img")).to_be_visible()


def test_the_evaluation_shows_the_shipped_figures(page):
    for run, measures, clusters in ("human-paper", 6, "500 gene"), ("human", 12, "gene"):
        go(page, f"/evaluation?run={run}")
        expect(page.locator(".measures tbody tr")).to_have_count(measures)
        for text in f"{clusters} clusters", "Generic", "DeepWalk":
            expect(page.locator("svg text", has_text=text).first).to_be_attached()
        assert page.evaluate(CLIPPED_TEXTS) == []


def test_the_run_and_the_theme_are_kept(page):
    go(page, "/axes")
    expect(page.locator("#run-picker")).to_have_value(re.compile("Human"))
    choose_run(page, "mouse")
    rows = f"{len(bioaxes.load('mouse').axes):,} rows"
    expect(page.locator("#axis-table")).to_have_attribute("data-count", rows)
    page.click("#theme-toggle")
    page.click("#side-bar >> text=Overview")
    page.reload()
    expect(page.locator("h1")).to_contain_text("Mouse")
    page.click("#side-bar >> text=Evolution")
    expect(page.locator(".main-svg").first).to_have_css("background-color", "rgb(26, 30, 39)")


def test_slow_answers_neither_replace_newer_ones_nor_move_the_table(page, human):
    first, second, far = human.axes.query("terms > 3").index[[1, 2, 150]]
    go(page, "/evolution")
    with held_back(page, "_dash-update"):  # The page, which is asked for with the first axis.
        page.evaluate(f"bioaxes.go('/axes?axis={first}')")
        page.wait_for_timeout(300)
        page.evaluate(f"bioaxes.go('/axes?axis={second}')")
    shows_axis(page, second)

    go(page, f"/axes?axis={far}")
    expect(page.locator(f"[row-id='{far}']")).to_be_in_viewport()
    go(page, f"/axes?axis={second}")
    with held_back(page, "_dash-update|slots") as held:
        page.evaluate(f"bioaxes.go('/axes?axis={first}&tab=taxa')")
        wait_until(lambda: page.wait_for_timeout(20) or len(held) >= 2, 15)
        page.evaluate(f"bioaxes.go('/axes?axis={far}')")
        wait_until(lambda: page.wait_for_timeout(20) or len(held) >= 4, 15)
        page.click(".ag-header-cell[col-id=terms]")
    shows_axis(page, far)
    expect(page.locator("figcaption")).to_contain_text(f"its {human.axes['terms'][far]} terms")
    expect(page.locator(".axis-table [row-index='0'] [col-id=terms]")).to_have_text("0")


def test_a_slow_answer_about_one_run_never_lands_on_anothers_page(page, human):
    go(page, "/axes")
    with held_back(page, "_dash-update") as held:
        page.evaluate(f"bioaxes.go('/axes?axis={human.axes.index[5]}')")
        wait_until(lambda: page.wait_for_timeout(20) or held, 15)
        page.evaluate("bioaxes.go('/axes?run=mouse')")
        wait_until(lambda: page.wait_for_timeout(20) or len(held) >= 3, 15)
    first = telling_first(bioaxes.load("mouse").axes)["label"].iloc[0]
    expect(page.locator(".axis-head h1")).to_have_text(first)
