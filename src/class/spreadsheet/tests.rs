use super::*;

fn parse(text: &str) -> Result<Spreadsheet, String> {
    Spreadsheet::parse("a.csv".as_ref(), text.as_bytes(), has_ids)
        .map_err(|it| it.to_string())
}

#[test]
fn a_sheet_is_written_back_as_it_came() {
    let latin = b"id;name\r\n1;\"P\xe4iv\xe4;\r\nx\"\r\n".to_vec();
    let wide = "\u{feff}id\tname\n1\t漢\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [latin, wide, "\u{feff}id,name\n1,\"a,b\"\n".into()] {
        let Spreadsheet { dialect, header, rows, .. } =
            Spreadsheet::parse("a.csv".as_ref(), &bytes, has_ids).unwrap();
        assert_eq!(header, ["id", "name"]);
        let rows = rows.into_iter().map(|it| it.cells);
        assert_eq!(dialect.write([header].into_iter().chain(rows)), bytes);
    }
}

#[test]
fn well_quoted_cells_are_read_whatever_they_hold() {
    for (text, last) in [
        ("id,x,y\n7,\"Hi,\nsee\nThanks\",\"Hi,\nsee\"\n", "Hi,\nsee"),
        ("id,x,\"a;b;c;d \"\"e\"\"\"\n7,a,b\n", "b"),
    ] {
        assert_eq!(parse(text).unwrap().rows[0].cells[2], last, "{text}");
    }
}

#[test]
fn a_shifted_or_swallowed_cell_gets_its_line() {
    for (text, start) in [
        ("id,x\r\n\r\n1,2\r\n2,1,5\r\n", "a.csv:4: there are more cells"),
        ("id,x,y\na,1,\nb,1,5,\n", "a.csv:3: there are more cells"),
        ("id,x,y\na,1,5,\nb,0,5,\n", "a.csv:2: there are more cells"),
        ("id,x,y\na,Long, split it,\n", "a.csv:2: there are more cells"),
        ("Title\nid,x,y,\na,1,5,,\n", "a.csv:3: there are more cells"),
        ("sep=;\nid;x\n1;\"a\n2;b\n", "a.csv:3: a quote is not closed"),
        ("id,x\n1,a\n2,\"b\n3,\"c\n", "a.csv:3: a quote is not closed"),
        ("Title\n\nid,x\n1,\"a\n2,b\n", "a.csv:4: a quote is not closed"),
        ("id,\"x\n1,a\n", "a.csv:1: a quote is not closed"),
        ("id,x\r1,a\r2,\"b\r3,c", "a.csv:3: a quote is not closed"),
        ("id,x\n1,\"a\n2,\"b\"\n3,c\n", "a.csv:2: a quote is not closed"),
        ("id,x\n1,\"a\n2,\"\"\n", "a.csv:2: a quote is not closed"),
        ("a,1,\nid,x,y\nz,1,2\n", "a.csv:1: this row is above the headings"),
        ("Title\n1,a\nid,x\n", "a.csv:2: this row is above the headings"),
        ("7,,,z\nid,w,x,y\n8,a,b,c\n", "a.csv:1: this row is above"),
        ("ada,,,z\nid,w,x,y\nbo,a,b,c\n", "a.csv:1: this row is above"),
        ("PK\x03\x04\0", "a.csv: this is not CSV"),
        (" \n", "a.csv: it is empty"),
    ] {
        let error = parse(text).err().unwrap();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn titles_totals_and_padding_are_no_part_of_the_table() {
    for (text, line) in [
        ("Course 101,,,\n,,,\nid,w,x,y\n7,a,b,c\n", 4),
        ("Course 101, spring\nid,w,x,y\n7,a,b,c\n", 3),
        ("# Saved: 10:15, \"late\nid;w;x;y\n7;a;b;c\n", 3),
        ("Who,,What,\r\n ID ,w,x,y\r\n7,a,b,c\r\n", 3),
        ("ID,101,,\nid,w,x,y\n7,a,b,c\n", 3),
        ("sep=;\nTitle\nid;w;x;y\n7;a;b;c\n", 4),
        ("Title\rid\tw\tx\ty\r7\ta\tb\tc\rTotal\t\t4,5\r", 3),
        ("id,w,x,y,,\n7,a,b,c,,\n,,,,,,,,\n", 2),
        ("id,w,x,y\n7,a,b,c,\n", 2),
        ("id,w,x,y,z\n7,a,b,c\n", 2),
    ] {
        let sheet = parse(text).unwrap();
        let [row] = &sheet.rows[..] else { panic!("{text}") };
        let cells = ["id", "y"].map(|name| row.at(sheet.column(name)));
        assert_eq!((cells, row.line), (["7", "c"], line), "{text}");
    }
    let blocks = ["id,x\n", &"a,1\n".repeat(15), &"b,1,,\n".repeat(16)];
    assert_eq!(parse(&blocks.concat()).unwrap().rows.len(), 31);
}

#[test]
fn a_closed_quote_may_hold_lines_quotes_and_other_separators() {
    for (text, cell) in [
        ("id,x\n1,\"a\n\"\"b\"\"\"\n2,c\n", "a\n\"b\""),
        ("id,x\r\n1,\"a\r\nb \" \r\n2,c", "a\r\nb"),
        ("id,\"a;b;c;d\"\n1,a;b\n2,c\n", "a;b"),
        ("id;\"a \"\"b\"\"\"\n1;a,b\n2;c\n", "a,b"),
    ] {
        let rows = parse(text).unwrap().rows;
        assert_eq!((rows.len(), rows[0].at(1)), (2, cell), "{text}");
    }
}
