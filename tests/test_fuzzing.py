from fuzzing import outcomes


def test_damaged_files_give_a_result_or_a_clear_error(tmp_path):
    found = {(name, seed): outcome for name, seed, outcome, _ in outcomes(tmp_path, 3)}
    assert {case: text for case, text in found.items() if text not in ("result", "error")} == {}
    assert {*found.values()} == {"result", "error"}
