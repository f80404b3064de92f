from pathlib import PurePosixPath

import pytest

from generator.core.errors import InputError
from generator.corpus.manifest import read_manifest
from generator.corpus.template import write_manifest_template
from tests.support.sample_files import read_traces

CORPUS_ROOT = PurePosixPath()
ROW = {"file": "a.csv", "writer": "Zoë", "item": "x y", "forged": "true"}


@pytest.mark.parametrize(
    "text",
    [
        "file,writer,item,forged\na.csv,Zoë,x y,true\n",
        "File;Writer;Item;Forged\r\na.csv;Zoë;x y;TRUE\r\n;;;\r\n",
        "File name,Participant ID,Item:,Forged?\na.csv,Zoë,x y,yes",
        "filename,subject,item,Forgery (y/n)\na.csv,Zoë,x y,y",
        "path,user,writer,item,is_forged\na.csv,me,Zoë,x y,1",
        "sep=;\rfile;writer;item;forged\ra.csv;Zoë;x y;1",
        'Study,,\n\n"item", "file", "notes", "forged", "writer"\nx y, ./a.csv,"a,\nb", yes, Zoë ',
        "file\twriter\titem\tforged\t\n.\\a.csv\tZoë\tx y\tY\t\nb.csv\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_read_manifest_gives_same_rows_for_each_dialect_and_encoding(text, encoding):
    assert read_manifest(text.encode(encoding), CORPUS_ROOT)[0] == {"a.csv": ROW}


@pytest.mark.parametrize(
    ("data", "expected_message"),
    [
        (b"file,writer\na,b", "No line names the columns file, writer, item"),
        (b"file,writer,item,forged\na,b,c,maybe", 'Line 2: forged must be yes or no, got "maybe"'),
        (b"file,writer,item\na,b,c\nA,d,c", "Line 3 lists A again"),
        (b"file,writer,item\na,Lee, Kim,c", "Line 2 has too many cells"),
        (b"file,writer,item,writer\na,b,c,d", "could be the writer column"),
        (b"file,subject,item,user\na,b,c,d", 'Both "subject" and "user"'),
        (b'file,writer,item\na,"b,c\nd,e,f', "not valid CSV"),
        (b"file,writer,item\na,\x81,c", "UTF-8"),
    ],
)
def test_read_manifest_error_names_the_cause(data, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_manifest(data, CORPUS_ROOT)


def test_read_manifest_warns_of_unknown_columns():
    _, (warning,) = read_manifest(b"file,writer,item,Genuine?,user,x,\na,b,c,no,d,1,", CORPUS_ROOT)
    assert 'not read: "Genuine?", "user", "x".' in warning.message


def test_write_manifest_template_escapes_formulas_and_round_trips(tmp_path):
    write_manifest_template([ROW | {"file": "=a.csv"}, {"file": "blank.csv"}], tmp_path)
    data = (tmp_path / "manifest.csv").read_bytes()
    assert b"\n'=a.csv," in data
    assert list(read_manifest(data, CORPUS_ROOT)[0]) == ["=a.csv"]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        *(
            (word, True)
            for word in ("1", "1.0", "TRUE", "t", "yes", "y", "on", "Forged", "forgery")
        ),
        *((word, False) for word in ("0", "0.0", "false", "No", "n", "off", "genuine")),
    ],
)
def test_manifest_and_table_accept_same_forged_words(word, expected):
    rows, _ = read_manifest(f"file,writer,item,forged\na,b,c,{word}".encode(), CORPUS_ROOT)
    (trace,) = read_traces("a.csv", f"x,y,t_ms,forged\n0,0,0,{word}")
    assert (rows["a"]["forged"] == "true", trace["forged"]) == (expected, expected)
