package io.dtmigrate.parse;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Src;
import io.dtmigrate.ast.Word;
import io.dtmigrate.parse.grammar.SnowflakeLexer;
import io.dtmigrate.parse.runtime.Lexeme;
import io.dtmigrate.source.Location;
import io.dtmigrate.source.SourceFile;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/** The tokens of one statement, as offsets into its file. Spaces and comments are the gaps between them. */
public final class Tokens {
    private static final int FIELDS = 3;
    private static final int MOST_GUESSED = 8192;

    private final SourceFile file;
    private int[] data;
    private int size;

    /** An empty list, with room for the tokens that this many characters usually hold. */
    Tokens(SourceFile file, int characters) {
        this(file, new int[(Math.min(characters, MOST_GUESSED) / 3 + 4) * FIELDS], 0);
    }

    private Tokens(SourceFile file, int[] data, int size) {
        this.file = file;
        this.data = data;
        this.size = size;
    }

    /** No tokens, for printing SQL that has no source statement. */
    public static Tokens none() {
        return new Tokens(SourceFile.of("", ""), new int[0], 0);
    }

    void add(int type, int start, int end) {
        if (size * FIELDS == data.length) {
            data = Arrays.copyOf(data, data.length * 2);
        }
        int at = size++ * FIELDS;
        data[at] = type;
        data[at + 1] = start;
        data[at + 2] = end;
    }

    /** A copy of the first tokens, with no spare room. */
    Tokens prefix(int count) {
        return new Tokens(file, Arrays.copyOf(data, count * FIELDS), count);
    }

    /** The tokens from an index on, for the parser. */
    Supplier<Lexeme> from(int first) {
        return new Supplier<>() {
            private int next = first;
            private boolean connects;

            @Override
            public Lexeme get() {
                int at = next++;
                connects |= type(at) == SnowflakeLexer.CONNECT;
                return at < size
                        ? new Lexeme(
                                connects && isPrior(at) ? SnowflakeLexer.PRIOR : type(at),
                                at,
                                file.text(),
                                start(at),
                                end(at))
                        : new Lexeme(Token.EOF, size, "", 0, 0);
            }
        };
    }

    /** The operator of {@code CONNECT BY boss = PRIOR id}. */
    private boolean isPrior(int at) {
        return is(at, "PRIOR")
                && !is(at - 1, ".")
                && !is(at - 1, "AS")
                && (type(at + 1) == SnowflakeLexer.OPEN
                        || type(at + 1) == SnowflakeLexer.QUOTED_NAME
                        || (isWord(at + 1) && !is(at + 1, "FROM") && !is(at + 1, "AS")));
    }

    void truncate(int count) {
        size = count;
    }

    public SourceFile file() {
        return file;
    }

    public int size() {
        return size;
    }

    int type(int index) {
        return index >= 0 && index < size ? data[index * FIELDS] : Token.EOF;
    }

    public int start(int index) {
        return data[index * FIELDS + 1];
    }

    public int end(int index) {
        return data[index * FIELDS + 2];
    }

    /** The token as written; empty past either end. */
    public String text(int index) {
        return index >= 0 && index < size ? file.text().substring(start(index), end(index)) : "";
    }

    public String text(Src src) {
        return file.text().substring(start(src.first()), end(src.last()));
    }

    /** An unquoted word in upper case, with any placeholder in it as written; empty for any other token. */
    public String word(int index) {
        return isWord(index) ? Word.of(file.text(), start(index), end(index)).key() : "";
    }

    /** Whether the token is this word or symbol, in any letter case. */
    public boolean is(int index, String spelling) {
        if (index < 0 || index >= size || end(index) - start(index) != spelling.length()) {
            return false;
        }
        char first = file.text().charAt(start(index));
        return (spelling.length() == 1 && first < 'A')
                ? first == spelling.charAt(0)
                : file.text().regionMatches(true, start(index), spelling, 0, spelling.length());
    }

    /** Whether these words stand one after another, anywhere. */
    public boolean has(String... words) {
        return IntStream.range(0, size)
                .anyMatch(at -> IntStream.range(0, words.length).allMatch(word -> is(at + word, words[word])));
    }

    /** 1 for an opening parenthesis, -1 for a closing one, and else 0. */
    public int nesting(int index) {
        return type(index) == SnowflakeLexer.OPEN ? 1 : type(index) == SnowflakeLexer.CLOSE ? -1 : 0;
    }

    public boolean isWord(int index) {
        int type = type(index);
        return type == SnowflakeLexer.WORD || (type > 0 && type <= SnowflakeLexer.TIME_UNIT);
    }

    public boolean isName(int index) {
        return isWord(index) || type(index) == SnowflakeLexer.QUOTED_NAME;
    }

    public boolean isString(int index) {
        return type(index) == SnowflakeLexer.STRING;
    }

    public Ident ident(int index) {
        Src src = new Src(index, index);
        if (index < size && type(index) != SnowflakeLexer.QUOTED_NAME) {
            return new Ident(src, Word.of(file.text(), start(index), end(index)));
        }
        String text = text(index);
        return text.isEmpty()
                ? new Ident(src, text, false)
                : new Ident(src, text.substring(1, text.length() - 1).replace("\"\"", "\""), text.charAt(0) == '"');
    }

    /** The value of a string token. */
    public String string(int index) {
        return StringValues.decode(text(index));
    }

    public Location locate(Src src) {
        if (size == 0) {
            return file.locate(0, 0);
        }
        int first = Math.min(Math.max(src.first(), 0), size - 1);
        return file.locate(start(first), end(Math.min(Math.max(src.last(), first), size - 1)));
    }
}
