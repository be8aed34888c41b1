"""What crosses from a submission's process is plain data, or it is refused."""

from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudoku.classroom.isolation import wire
from sudoku.running.outcome import Opaque, Outcome, Profile, same

# One character of each kind that JSON escapes. All of Unicode takes Hypothesis seconds to list.
texts = st.lists(st.sampled_from('a"\\\n\0é\u2028\U0001f600\ud800'), max_size=5).map("".join)
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False),
    texts,
    st.builds(Opaque, texts),
)
keys = scalars | st.tuples(scalars, scalars)
plain = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.tuples(inner) | st.sets(keys) | st.dictionaries(keys, inner),
    max_leaves=12,
)


@settings(max_examples=25)
@given(plain)
def test_plain_data_comes_back_with_its_types(value):
    line = wire.encode(value)
    assert line.count(b"\n") == 1
    assert same(wire.decode(line), value)


def test_outcomes_and_profiles_come_back_whole():
    outcome = Outcome({1}, ([2],), True, "a", "b", "c", "loop", "d")
    profile = Profile("written", ("f",), {"f": "def f(): ..."}, ("seen",))
    assert wire.to_outcome(wire.decode(wire.encode(wire.from_outcome(outcome)))) == outcome
    assert wire.to_profile(wire.decode(wire.encode(astuple(profile)))) == profile


@pytest.mark.parametrize(
    "line",
    [b"", b"\xff", b"{}", b'{"eval":[]}', b'{"set":[[1]]}', b'{"dict":[1]}', b'{"opaque":1}'],
)
def test_a_malformed_line_is_refused(line):
    with pytest.raises(wire.Malformed):
        wire.decode(line)


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (wire.to_outcome, (True,)),
        (wire.to_outcome, (True, 3, False, "", "", "", "", "")),
        (wire.to_outcome, (True, None, False, "", 0, "", "", "")),
        (wire.to_outcome, (True, None, False, "x" * 30_000, "", "", "", "")),
        (wire.to_outcome, (wire.decode(b"[" * 99 + b"]" * 99), None, False, "", "", "", "", "")),
        (wire.to_profile, ("passed", (), {}, ())),
        (wire.to_profile, ("written", (), {"f": 1}, ())),
    ],
)
def test_a_reply_of_the_wrong_shape_is_refused(read, data):
    with pytest.raises(wire.Malformed):
        read(data)
