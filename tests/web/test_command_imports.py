"""`club import` reads a file as its last copy was read. The sheets are invented."""


def test_the_columns_and_options_are_remembered(server, tmp_path):
    file = tmp_path / "duels.csv"
    file.write_text("Flop,Top,day\nBo,Ana,01/02/2025\n")
    columns = "--column", "winner=Top", "--column", "loser=Flop"
    server.run("import", file, *columns, "--dates", "month-first", "--title", "Go")
    file.write_text("table,Flop,Top,day\n4,Bo,Ana,01/02/2025\n5,Ana,Cy,01/03/2025\n")
    assert "1 added, 1 already present" in server.run("import", file)
    rows = [row.split(",")[1:6] for row in server.run("export").splitlines()[1:]]
    assert [row[:3] for row in rows if row[4] == "1"] == [
        ["2025-01-02", "Go", "Ana"],
        ["2025-01-03", "Go", "Cy"],
    ]
