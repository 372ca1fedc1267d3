"""The referee rules by tokens alone, however the bytes are cut up and whichever way they take."""

import socket
import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import askjury
from askjury.engine.adapter.cases import parse_case
from askjury.engine.adapter.referee import ProblemReferee
from askjury.engine.protocol.threaded_game import ThreadedGame
from askjury.engine.protocol.transports import Pipes, Transport

MEDIAN = askjury.load("median")
ANSWER = b"! 3 5 4 1 2"

messages = st.sampled_from(
    [b"? 1 1 2 3", b"? 1 5 4 2", b"? 1 3 1 4", b"? 2 1 2", b"? 1 01 2 3", ANSWER] * 4
    + [
        b"? 1 1 1 2",
        b"? 1 1 2",
        b"? 1 1 2 6",
        b"? 1 1 2 3 4",
        b"? 3",
        b"! 1 2 3 4 5",
        b"\xff",
        b"4",
        b"? 1 +1 2 3",
        b"? 1 1 2 3 ",
        b"? 1 1\x1c2 3",
        b"? 1 1 2 2",
        b"? 1 2 1 2",
    ]
)
gaps = st.sampled_from([b"\n"] * 6 + [b" ", b"\r\n", b"\t\n\n", b" \n", b"  \n"])
outputs = st.lists(st.tuples(messages, gaps).map(b"".join), max_size=14)


class Pieces(Transport):
    def __init__(self, pieces):
        self.pieces, self.sent = pieces[::-1], b""

    def exchange(self, due):
        self.sent += due
        return self.pieces.pop() if self.pieces else b""

    def leave(self, due):
        self.sent += due


class PiecesOnPipes(Pipes):
    """Each read gives one piece, as the socket keeps datagrams apart."""

    def __init__(self, pieces):
        self.ends = socket.socketpair(type=socket.SOCK_DGRAM)
        self.file = tempfile.TemporaryFile()  # noqa: SIM115
        for piece in (*pieces, b""):
            self.ends[1].send(piece)
        super().__init__(self.ends[0].fileno(), self.file.fileno())

    @property
    def sent(self):
        with self.ends[0], self.ends[1], self.file:
            self.file.seek(0)
            return self.file.read()


def referee(test="5 3 5 4 1 2"):
    return ThreadedGame(ProblemReferee(MEDIAN, parse_case(MEDIAN, test)))


def outcome(pieces, kind=Pieces, test="5 3 5 4 1 2", whole=False):
    game, transport = ProblemReferee(MEDIAN, parse_case(MEDIAN, test)), kind(pieces)
    ruling = game.play(transport)
    details = whole and (ruling, game.recording.transcript())
    return transport.sent, ruling.verdict, game.spending(), game.dialogue, details


@given(outputs)
def test_single_bytes_give_what_the_whole_gives(pieces):
    whole = b"".join(pieces)
    assert outcome([bytes([byte]) for byte in whole]) == outcome([whole] if whole else [])


@given(outputs, st.sampled_from(["5 3 5 4 1 2", "5 adaptive repeat 1"]))
def test_the_short_way_is_the_plain_one(pieces, test):
    assert outcome(pieces, PiecesOnPipes, test, whole=True) == outcome(
        pieces, Pieces, test, whole=True
    )


@pytest.mark.parametrize("triple", ["1 1 2", "1 2 1", "2 1 1"])
def test_any_repeat_is_illegal(triple):
    assert outcome([b"? 1 1 2 3\n", f"? 1 {triple}\n".encode(), ANSWER])[1] == "PE"


def test_many_messages_on_one_line_get_a_line_each():
    game = referee("600 " + " ".join(map(str, range(1, 601))))
    assert game.feed(b"? 1 1 2 3 " * 1000) == b"2\n" * 1000
    assert game.referee.recording.transcript().data == b"<600\n" + b">? 1 1 2 3\n<2\n" * 1000


@pytest.mark.parametrize(
    ("output", "said"),
    [
        (b"? 1 1 2 6\n", "query 1: expected a position from 1 to 5, got `6`, in `? 1 1 2 6`"),
        (
            b"? 1 1 2 3\nhello there\n",
            "query 2: expected `?` or `!`, got `hello`, in `hello there`",
        ),
        (b"? 1 1 2 +3\n", "got `+3`"),
        (b"? 1 1 2 1_0\n", "got `1_0`"),
        ("? 1 1 2 \N{ARABIC-INDIC DIGIT THREE}\n".encode(), "expected a position"),
        (b"? 1 1 2 " + b"9" * 5000 + b"\n", "got `999"),
        (b"?1 1 2 3\n", "got `?1`"),
        (b"! 3 5 4 1\n", "no answer"),
        (b"! 3 5 4 1 9\n", "the answer after query 0: expected a value from 1 to 5"),
        (ANSWER + b" 1\n", "nothing may follow the answer"),
    ],
)
def test_a_protocol_error_names_its_place_and_text(output, said):
    game = referee()
    game.feed(output)
    assert game.close().verdict == "PE"
    assert said in game.close().message


def test_a_fault_shows_before_its_token_ends():
    game = referee()
    game.feed(b"? 1 1 x")
    assert game.ruling.verdict == "PE"


def test_a_right_answer_waits_for_the_end_of_the_input():
    game = referee()
    game.feed(ANSWER + b"\n")
    assert (game.over, game.ruling) == (True, None)
    assert game.close().verdict == "AC"


def test_a_repeated_value_is_wrong_not_malformed():
    assert outcome([b"! 1 1 1 1 1"])[1] == "WA"
