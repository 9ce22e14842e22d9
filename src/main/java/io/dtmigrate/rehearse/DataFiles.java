package io.dtmigrate.rehearse;

import io.dtmigrate.analysis.Columns;
import io.dtmigrate.analysis.Field;
import io.dtmigrate.analysis.Type;
import io.dtmigrate.link.ObjectId;
import io.dtmigrate.source.FileText;
import io.dtmigrate.source.IoErrors;
import io.dtmigrate.source.UnusableException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** The files under {@code --data}, each named after the table that it fills. */
final class DataFiles {
    private static final Set<String> EXTENSIONS = Set.of("csv", "tsv", "parquet", "json", "jsonl", "ndjson");

    /** A larger file is not held in memory, and must be UTF-8. */
    private static final long MOST_DECODED_BYTES = 128L << 20;

    private final List<Path> files = new ArrayList<>();
    private final Set<Path> unused = new LinkedHashSet<>();
    private final Set<Path> notUtf8 = new LinkedHashSet<>();
    private final Map<List<String>, List<Field>> inferred = new HashMap<>();
    private final Path scratch;

    DataFiles(@Nullable Path folder, Path scratch) {
        this.scratch = scratch;
        if (folder == null) {
            return;
        }
        try (Stream<Path> listing = Files.list(folder)) {
            listing.filter(file -> EXTENSIONS.contains(extension(file)) && Files.isRegularFile(file))
                    .sorted()
                    .forEach(files::add);
        } catch (IOException e) {
            throw new UnusableException("--data " + folder + " cannot be read: " + IoErrors.reason(e), e);
        }
        unused.addAll(files);
    }

    /** The files whose name is the table's, with as many parts as they have. */
    List<Path> of(ObjectId table) {
        String whole = "." + table.text().toLowerCase(Locale.ROOT);
        return files.stream().filter(file -> whole.endsWith("." + stem(file))).toList();
    }

    Set<Path> unused() {
        return unused;
    }

    /** The files that were read as Windows-1252, which is a guess. */
    Set<Path> notUtf8() {
        return notUtf8;
    }

    /** Adds a file's rows by their columns' names, and creates the table from them if its columns are not declared. */
    void load(
            Path file,
            List<String> table,
            @Nullable Columns declared,
            Sandbox sandbox,
            Function<Type, String> typeNames)
            throws SQLException, IOException {
        unused.remove(file);
        if (extension(file).equals("parquet")) {
            ParquetRows rows = new ParquetRows(file, declared == null ? List.of() : declared.fields(), sandbox);
            if (declared == null || rows.fitsAsItIs(typeNames)) {
                sandbox.execute(
                        "CREATE TABLE IF NOT EXISTS " + Sandbox.name(table) + " AS " + rows.query() + " LIMIT 0");
                sandbox.execute("INSERT INTO " + Sandbox.name(table) + " BY NAME " + rows.query());
            } else {
                new RowLoader(sandbox, table, declared.fields()).load(rows, scratch.resolve("rows.json"));
            }
            return;
        }
        IOSupplier<BufferedReader> text = text(file);
        List<Field> fields = declared == null
                ? create(table, rows(file, text, Set.of(), null), sandbox, typeNames)
                : declared.fields();
        RowLoader loader = new RowLoader(sandbox, table, fields);
        // A table with one VARIANT column takes each JSON document whole.
        boolean whole =
                declared != null && fields.size() == 1 && fields.get(0).type().isJson();
        loader.load(rows(file, text, loader.names(), whole ? fields.get(0).key() : null), scratch.resolve("rows.json"));
    }

    /** Creates a table that has no DDL, with the columns that its rows show. */
    private List<Field> create(List<String> table, TextRows rows, Sandbox sandbox, Function<Type, String> typeNames)
            throws IOException, SQLException {
        List<Field> fields = InferredColumns.of(rows);
        if (!inferred.computeIfAbsent(table, key -> fields).containsAll(fields)) {
            throw new SQLDataException(
                    "its columns or their types differ from those of the table's other file. Add its CREATE TABLE to the project");
        }
        sandbox.execute(fields.stream()
                .map(field -> Sandbox.DIALECT.quote(field.key()) + " " + typeNames.apply(field.type()))
                .collect(Collectors.joining(", ", "CREATE TABLE IF NOT EXISTS " + Sandbox.name(table) + " (", ")")));
        return fields;
    }

    private static TextRows rows(
            Path file, IOSupplier<BufferedReader> text, Set<String> columns, @Nullable String wholeColumn)
            throws IOException {
        return extension(file).contains("json")
                ? new JsonRows(text, wholeColumn, !extension(file).equals("json"))
                : new CsvRows(text, columns, extension(file).equals("tsv"));
    }

    private IOSupplier<BufferedReader> text(Path file) throws IOException {
        if (Files.size(file) > MOST_DECODED_BYTES) {
            return () -> new BufferedReader(new InputStreamReader(
                    BOMInputStream.builder().setPath(file).get(), StandardCharsets.UTF_8.newDecoder()));
        }
        FileText decoded = FileText.read(file);
        if (decoded.guessed()) {
            notUtf8.add(file);
        }
        return () -> new BufferedReader(new StringReader(decoded.text()));
    }

    private static String extension(Path file) {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static String stem(Path file) {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }
}
