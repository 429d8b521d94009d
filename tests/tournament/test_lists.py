"""Names in, and results out."""

import csv
import io

import pytest

from game.tournament.class_list import read_names
from game.tournament.spreadsheet import standings_csv
from game.tournament.standings import Pairing, standings

FULL = ["Ada Byron", "Bo Li", "Cy O'Neil", "Di Ávila"]
FIRST = ["Ada", "Bo", "Cy", "Di"]
INVERTED = ["Byron, Ada", "Li, Bo"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("\ufeffAda\r\n\r\n Bo\u00a0\r\nCy\rDi\n", FIRST),
        ("1. Ada\n2) Bo\n3 Cy\n• Di", FIRST),
        ("Ada, Bo, Cy, Di", FIRST),
        ("Ada, Bo, Cy,\nDi", FIRST),
        ("Ada\tBo\tCy\tDi", FIRST),
        ("Name\nAda\nBo\nCy\nDi", FIRST),
        ("Ada\t\nBo\t\nCy\t\nDi\t", FIRST),
        ("Ada\tF\nBo\tM\nCy\tM\nDi\tF", FIRST),
        ("Ada\tByron\nBo\tLi\nCy\tO'Neil\nDi\tÁvila", FULL),
        ("1\tAda\tByron\t7B\n2\tBo\tLi\t7B\n3\tCy\tO'Neil\t7A\n4\tDi\tÁvila\t7B", FULL),
        ("Class 7B\nID\tFirst name\tLast Name\tHouse\tEmail\n1\tAda\tByron\tRed\ta@example.org", FULL[:1]),
        ("Nr;Vorname;Nachname;Klasse\n1;Ada;Byron;7b\n2;Bo;Li;7b", FULL[:2]),
        ("first_name,last_name,born\nAda,Byron,2015-12-10\nBo,Li,2015-01-02", FULL[:2]),
        ("Ada Byron,ada@example.org\nBo Li,bo@example.org", FULL[:2]),
        ("Ada Byron <ada@example.org>, Bo Li <bo@example.org>", FULL[:2]),
        ('"Byron, Ada" <ada@example.org>, "Li, Bo" <bo@example.org>', INVERTED),
        ("Byron, Ada\nLi, Bo", INVERTED),
        ("Byron, Ada; Li, Bo", INVERTED),
        ('Student,Year\n"Byron, Ada",7\n"Li, Bo",7', INVERTED),
        ("Byron, Ada\t7B\nLi, Bo\t7B", INVERTED),
        ('"Ada ""Ace"" B"\nBo "B" Li', ['Ada "Ace" B', 'Bo "B" Li']),
        ("Ada\nAd\nBo\nName Smith", ["Ada", "Ad", "Bo", "Name Smith"]),
        ("Team 1\nTeam 2", ["Team 1", "Team 2"]),
        ("11\n12\n13", ["11", "12", "13"]),
        ("Ada\n🦊\n=1+1", ["Ada", "🦊", "=1+1"]),
        ("ada@example.org\nbo.li@example.org", ["ada", "bo.li"]),
        ("1、王芳\n2、李明", ["王芳", "李明"]),
        ("王芳、李明", ["王芳", "李明"]),
        ("王芳、李明、张伟\n刘洋、陈静、杨帆", ["王芳", "李明", "张伟", "刘洋", "陈静", "杨帆"]),
        ("أحمد، سارة", ["أحمد", "سارة"]),
        ("Ada, Bo, Cy\nDi, Ed, Flo", [*FIRST, "Ed", "Flo"]),
        ("Byron, Ada, 7B\nLi, Bo, 7B", INVERTED),
        ("Byron, Ada\nLi, Bo\nDay, Cy, Jr.", [*INVERTED, "Day, Cy Jr."]),
        ("To: Ada <a@example.org>; Bo <b@example.org>\nCc: Cy <c@example.org>; Di <d@example.org>", FIRST),
        ("Adi\nAda\nBo", ["Adi", "Ada", "Bo"]),
        ("ADI\tSOYADI\nAda\tByron\nBo\tLi", FULL[:2]),
        ("Class 7B\n\n1. Ada\n2. Bo\n3. Cy\n4. Di", FIRST),
        ("Ada\n2. Bo\n3. Cy\n4. Di", FIRST),
        ("```\nGirls:\nAda\nBo\n-----\nBoys:\nCy\nDi\n```", FIRST),
        ("School\nClass 7B\nMs Day\nTerm 1\nNo\tName\n1\tAda\n2\tBo\nNo\tName\n3\tCy\n4\tDi", FIRST),
        ("Student\tFirst name\tLast name\nAda Byron\tAda\tByron\nBo Li\tBo\tLi", FULL[:2]),
        ("Student\tName\n1001\tAda\n1002\tBo", FIRST[:2]),
        ("Name of pupil\tClass\nAda\t7B\nBo\t7B", FIRST[:2]),
        ("Name (Last, First)\tGrade\nByron, Ada\t7\nLi, Bo\t7", INVERTED),
        ('Learner\tNotes\nAda\t"at the front\nneeds glasses"\nBo\t', FIRST[:2]),
        (" \n", []),
    ],
)
def test_a_list_is_read_as_it_was_meant(text, names):
    assert read_names(text) == names


def test_a_list_past_the_limits_is_refused():
    with pytest.raises(ValueError, match="30000 characters"):
        read_names("Ada\n" * 8000)
    with pytest.raises(ValueError, match="40 characters"):
        read_names("Ada\n" + "b" * 41)


def test_a_name_is_never_a_formula():
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1", 'a;=1;"=2', 'Bo, "B"', "Ann-Marie"]
    text = standings_csv(standings(range(9), [Pairing(0, 1, 0.5)]), names)
    head, *rows = csv.reader(io.StringIO(text))
    assert head[:3] == ["rank", "name", "points"] and rows[0][:3] == ["1", "'=1+1", "0.5"]
    assert [row[1] for row in rows[1:]] == [
        "'+1",
        "'-1",
        "'@SUM(A1)",
        "'=1",
        "'＝1",
        "a;'=1;'\"=2",
        *names[7:],
    ]
