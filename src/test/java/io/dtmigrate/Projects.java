package io.dtmigrate;

import io.dtmigrate.api.Diagnostic;
import io.dtmigrate.api.DtMigrate;
import io.dtmigrate.api.DynamicTable;
import io.dtmigrate.api.Options;
import io.dtmigrate.api.OutputFile;
import io.dtmigrate.api.Statement;
import io.dtmigrate.api.Status;
import io.dtmigrate.api.Translation;
import java.util.List;

/** A translation of SQL given in a test, with short ways to what tests ask of it. */
public record Projects(Translation result) {
    /** Options come in pairs of a name and a value. */
    public static Projects translate(String sql, String... options) {
        Options.Builder builder = Options.builder();
        for (int i = 0; i < options.length; i += 2) {
            builder.set(options[i], options[i + 1]);
        }
        return new Projects(DtMigrate.translateSql(sql, builder.build()));
    }

    public static String dynamic(String name, String lag, String query) {
        return "CREATE OR REPLACE DYNAMIC TABLE " + name + " TARGET_LAG = '" + lag + "' WAREHOUSE = w AS " + query
                + ";\n";
    }

    public String file(String path) {
        return result.files().stream()
                .filter(file -> file.path().equals(path))
                .map(OutputFile::content)
                .findFirst()
                .orElseThrow();
    }

    public String sql() {
        return file("sql/input.sql");
    }

    /** The lines of deploy.sql that are not comments, on one line. */
    public String deployed() {
        return oneLine(file("deploy.sql"));
    }

    /** The lines that are not comments, on one line. */
    public static String oneLine(String sql) {
        return String.join(
                " ",
                sql.lines()
                        .map(String::strip)
                        .filter(line -> !line.startsWith("--") && !line.isEmpty())
                        .toList());
    }

    public List<Status> statuses() {
        return result.statements().stream().map(Statement::status).toList();
    }

    public List<String> kinds() {
        return result.statements().stream().map(Statement::kind).toList();
    }

    public Statement last() {
        return result.statements().get(result.statements().size() - 1);
    }

    public List<Diagnostic> diagnostics(String code) {
        return result.diagnostics().stream()
                .filter(found -> found.code().equals(code))
                .toList();
    }

    public DynamicTable table(String name) {
        return result.dynamicTables().stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
