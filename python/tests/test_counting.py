import itertools
import math
import pickle
import xml.dom.minidom

import menace
import networkx
import pytest
import sympy


def test_pieces_compose_and_compare_by_their_moves():
    chancellor = menace.Piece("rook") + "knight"
    assert chancellor == menace.Piece("chancellor") == menace.Piece("RN") != menace.Piece("rook")
    assert len({chancellor, menace.Piece("NR")}) == 1
    assert menace.Piece("ferz").captures == {(-1, -1), (-1, 1), (1, -1), (1, 1)}
    assert chancellor in menace.catalogue()
    assert menace.count(chancellor, 12) == 16_598_282


@pytest.mark.parametrize(
    ("men", "board", "question", "right"),
    [
        ("queen", 8, {"distinct": True}, 12),
        ("queen", 7, {"torus": True}, 28),
        ("queen", 8, {"given": "a1"}, 4),
        ("queen", 8, {"given": [(0, 0)]}, 4),
        ("rook", 4, {"without": ["a1", "b2", (2, 2), [3, 3]]}, 9),
        ("queen", 8, {"rule": "dominating", "pieces": "min"}, 4860),
        ("king", 3, {"rule": "dominating", "pieces": 1, "exempt": "a3:c3"}, 2),
        ("wazir", (1, 3), {"pieces": 2, "attacked": range(2)}, 3),
        ("wazir", (1, 3), {"pieces": 2, "attacked": 1}, 2),
        ("wazir", (1, 3), {"pieces": 1, "covered": "1.."}, 1),
        ("wazir", (1, 3), {"pieces": 1, "sides": 2}, 2),
        ("wazir", (1, 3), {"pieces": 1, "safe": 1}, 2),
        ("rook", (1, 3), {"pieces": 2, "obstacles": 1}, 1),
        ("rook", (1, 3), {"pieces": 3, "attacked": "1..2", "blocking": True}, 1),
        ("wazir", (1, 4), {"pieces": 2, "wrap": "columns"}, 2),
        ({"king": 2, menace.Piece("rook"): 1}, 3, {}, 4),
        ({"king": 2, "rook": 1}, 3, {"given": {"a1": "king"}}, 2),
        ("rook", (2, 2, 2), {"pieces": 4}, 2),
        ("queen", 8, {"method": "plain", "threads": 1, "memory": "100M"}, 92),
    ],
)
def test_every_keyword_reaches_the_question(men, board, question, right):
    assert menace.count(men, board, **question) == right


def test_extremes():
    assert menace.most("knight", 8) == 32
    assert menace.fewest("dabbaba", 1, rule="total") is None
    assert menace.most_safe("queen", 5, pieces=5, attacked="0..") == 3
    assert menace.fewest_safe("king", 3, pieces=1) == 0


def test_a_count_may_have_more_digits_than_int_reads():
    assert menace.count("rook", 2000) == math.factorial(2000)


def test_a_graph_keeps_its_labels_and_lone_vertices():
    labels = [1, "1", ("a", 2), " b,c ", "", frozenset([3]), "1#0"]
    graph = networkx.path_graph(labels[:-1])
    graph.add_node(labels[-1])
    subsets = [set(some) for k in range(8) for some in itertools.combinations(labels, k)]
    independent = [it for it in subsets if not graph.subgraph(it).edges]
    found = [set(placement) for placement in menace.placements(graph)]
    assert len(found) == menace.count(graph) == len(independent)
    assert all(it in found for it in independent)
    for label in labels:
        assert menace.count(graph, given=[label]) == sum(label in it for it in independent)
    assert menace.count(networkx.MultiGraph([(0, 1), (0, 1)])) == 3


def test_placements_are_lazy_and_samples_are_seeded():
    assert len(next(menace.placements("queen", 16))) == 16
    assert len(set(menace.placements("queen", 8))) == 92
    one, same, other = (
        list(itertools.islice(menace.sample("queen", 8, seed=seed), 9)) for seed in (1, 1, 2)
    )
    assert one == same != other
    army = next(menace.placements({"king": 2, "rook": 1}, 3))
    assert sorted(army.pieces) == ["king", "king", "rook"]
    assert army.squares == tuple("abc"[column] + str(row + 1) for row, column in army.coordinates)
    assert "K king" in str(army)


def test_shards_merge_and_verify(tmp_path):
    files = [tmp_path / str(index) for index in range(3)]
    parts = [menace.count("queen", 12, shard=(i, 3), checkpoint=files[i]) for i in range(3)]
    assert sum(parts) == menace.merge(files) == 14_200
    assert menace.verify("queen", 12, shard=(0, 3), checkpoint=files[0]) > 0
    with pytest.raises(menace.InputError, match="shard"):
        menace.merge(files[1:])


def test_shards_of_an_earlier_cut_merge_only_with_each_other(tmp_path):
    old, older, new = (tmp_path / name for name in "abc")
    menace.count("queen", 12, method="quarters", cut=1, shard=(0, 2), checkpoint=older)
    menace.count("queen", 12, method="quarters", cut=1, shard=(1, 2), checkpoint=old)
    menace.count("queen", 12, method="quarters", shard=(1, 2), checkpoint=new)
    assert menace.merge([older, old]) == 14_200
    with pytest.raises(menace.InputError, match="quarters/1"):
        menace.merge([older, new])
    with pytest.raises(menace.InputError, match="method"):
        menace.count("queen", 12, cut=1)
    with pytest.raises(menace.InputError, match="cut"):
        menace.count("queen", 12, method="quarters", cut=2**40)


def test_a_spot_check_is_of_a_task_of_its_shard():
    check = menace.spot_check("queen", 16, shard=(1, 3))
    assert check.minors > 0
    assert check.placements > 0
    assert menace.spot_check("queen", 16, shard=check.task) == check
    assert menace.spot_check("queen", 16, shard=(2, 3)).task != check.task
    with pytest.raises(menace.InputError, match="quarters"):
        menace.spot_check("knight", 8)


def test_a_plan_grows_with_the_board():
    assert menace.plan("queen", 24).seconds > 1000 * menace.plan("queen", 12).seconds


@pytest.mark.parametrize(("piece", "pieces"), [("knight", 2), ("queen", 3)])
def test_a_formula_agrees_with_the_counts(piece, pieces):
    formula = menace.formula(piece, pieces=pieces)
    series = sympy.series(formula.generating_function(), sympy.Symbol("x"), n=12)
    assert formula.proved
    for n in range(max(formula.holds_from, 1), 12):
        right = menace.count(piece, n, pieces=pieces)
        assert formula(n) == formula.closed_form().subs("n", n) == series.coeff("x", n) == right


def test_a_recurrence_has_no_closed_form():
    fibonacci = menace.formula("king", "1xn", pieces="any")
    assert fibonacci.closed_form() is None
    assert [fibonacci(n) for n in range(6)] == [1, 2, 3, 5, 8, 13]


def test_a_table_stays_exact_in_pandas():
    frame = menace.table(["rook", "wazir"], [2, 25], "n", pieces="most").to_pandas()
    assert frame.loc[25, "wazir"] == 313 and frame["rook"].dtype == "int64"
    assert menace.table("rook", [3, 25]).to_pandas()["rook"][25] == math.factorial(25)
    assert menace.table("king", [2], "2xn", pieces="each") == {"king": {2: [1, 4]}}
    assert menace.table({"rook": "n"}, [3], "n") == {"rook=n": {3: 6}}


def test_a_table_keeps_its_rows_when_one_is_out_of_reach():
    with pytest.raises(menace.OutOfReach) as refusal:
        menace.table("knight", [4, 25], memory="1M")
    assert refusal.value.partial == {"knight": {4: 412}}


def test_results_pickle_and_draw():
    graph = networkx.Graph([("<b>", "&")])
    drawn = [menace.Piece("QNN"), next(menace.placements("amazon", 10)), *menace.placements(graph)]
    table = menace.table("queen", [4])
    for value in [*drawn, table, menace.formula("king", pieces=2), menace.plan("queen", 8)]:
        assert pickle.loads(pickle.dumps(value)) == value
    for value in pickle.loads(pickle.dumps(drawn)):
        picture = xml.dom.minidom.parseString(value._repr_svg_())
        assert picture.documentElement.tagName == "svg" and not picture.getElementsByTagName("b")
    assert "<td>4</td><td>2</td>" in table._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "question", "error", "words"),
    [
        (("quen", 8), {}, menace.InputError, "did you mean `queen`"),
        (("queen", -1), {}, menace.InputError, "-1"),
        (("queen", 8.5), {}, menace.InputError, "8.5"),
        (("queen",), {}, TypeError, "need a board"),
        ((8, "queen"), {}, TypeError, "a piece is"),
        (("queen", 8), {"peices": 2}, TypeError, "did you mean `pieces`"),
        (("queen", 8), {"pieces": -1}, menace.InputError, "`pieces`"),
        (("queen", 8), {"pieces": "most"}, menace.InputError, "menace.most"),
        (("queen", 8), {"rule": "covering"}, menace.InputError, "`rule`"),
        (("queen", 8), {"given": [1, 2]}, TypeError, "in a list"),
        (("queen", 8), {"given": "z9"}, menace.InputError, "off the"),
        (("queen", 8), {"obstacles": -1}, menace.InputError, "`obstacles`"),
        (("queen", 8), {"attacked": range(0, 4, 2)}, menace.InputError, "gaps"),
        (("queen", 8), {"threads": 0}, menace.InputError, "`threads`"),
        (("queen", 8), {"time": math.nan}, menace.InputError, "`time`"),
        (("queen", 8), {"shard": (0, 2)}, menace.InputError, "checkpoint"),
        (("queen", 8), {"wrap": "rows", "torus": True}, menace.InputError, "torus"),
        (("knight", 25), {"memory": 1000}, menace.OutOfReach, "memory"),
        ((networkx.DiGraph([(0, 1)]),), {}, menace.InputError, "directed"),
        ((networkx.Graph([("loop", "loop")]),), {}, menace.InputError, "loop"),
        ((networkx.path_graph(2),), {"given": [2]}, menace.InputError, "no vertex 2"),
    ],
)
def test_bad_input_names_its_cause(arguments, question, error, words):
    with pytest.raises(error, match=words):
        menace.count(*arguments, **question)


def test_one_square_needs_no_list():
    assert menace.count("queen", 8, given=(0, 1)) == menace.count("queen", 8, given="b1") == 8
    graph = networkx.Graph([(0, 2)])
    graph.add_node((0, 2))
    assert [menace.count(graph, given=it) for it in [(0, 2), [(0, 2)], 0, [0, 2]]] == [3, 3, 2, 0]


def test_only_a_count_takes_a_shard_or_a_checkpoint(tmp_path):
    for work in (menace.placements, menace.sample):
        with pytest.raises(menace.InputError, match="`shard` is only for"):
            work("queen", 8, shard=(0, 2), checkpoint=tmp_path / "file")
    with pytest.raises(menace.InputError, match="`checkpoint` is only for"):
        menace.table("queen", [4, 5], checkpoint=tmp_path / "file")
