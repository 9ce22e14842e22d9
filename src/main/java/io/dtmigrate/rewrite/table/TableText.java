package io.dtmigrate.rewrite.table;

import io.dtmigrate.support.Bundled;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Cuts a function table's file into headers and rows, which are parsed when a call first needs them. */
final class TableText {
    /** A header, with the lines of each of its rows. */
    record Entry(String place, String header, List<RowText> rows) {
        List<String> names() {
            return List.of(StringUtils.split(header.substring(0, header.indexOf('(')), " |"));
        }
    }

    /** A row's first line and those that continue it, without their indent. */
    record RowText(String place, List<String> lines) {}

    private TableText() {}

    static List<Entry> read(String family) {
        List<Entry> entries = new ArrayList<>();
        int number = 0;
        for (String line : load(family).split("\n", -1)) {
            number++;
            String text = line.strip();
            if (text.isEmpty() || text.startsWith("#")) {
                continue;
            }
            if (!line.startsWith(" ")) {
                entries.add(new Entry(family + ".txt:" + number, text, new ArrayList<>()));
                continue;
            }
            List<RowText> rows = entries.get(entries.size() - 1).rows();
            if (!line.startsWith("    ")) {
                rows.add(new RowText(family + ".txt:" + number, new ArrayList<>()));
            }
            rows.get(rows.size() - 1).lines().add(text);
        }
        return entries;
    }

    private static String load(String family) {
        return Bundled.text(TableText.class, "/io/dtmigrate/functions/" + family + ".txt");
    }
}
