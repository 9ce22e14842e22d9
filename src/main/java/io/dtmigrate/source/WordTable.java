package io.dtmigrate.source;

import java.util.Map;

/**
 * A case-insensitive hash table of ASCII keywords. It looks up a range of a text without copying it, because the lexer
 * calls it for every word.
 */
public final class WordTable {
    private static final int CASE_BIT = 0x20;

    private final char[][] words;
    private final int[] values;
    private final int longest;

    /** The words are in upper case, and none is empty. */
    public WordTable(Map<String, Integer> entries) {
        words = new char[Integer.highestOneBit(entries.size() + 1) * 8][];
        longest = entries.keySet().stream().mapToInt(String::length).max().orElse(0);
        values = new int[words.length];
        entries.forEach((word, value) -> {
            int slot = slot(word, 0, word.length());
            words[slot] = word.toCharArray();
            values[slot] = value;
        });
    }

    public int find(String text, int start, int end, int otherwise) {
        if (end - start > longest) {
            return otherwise;
        }
        int slot = slot(text, start, end);
        return words[slot] == null ? otherwise : values[slot];
    }

    /** The slot that holds the word, or else the empty one where it belongs. */
    private int slot(String text, int start, int end) {
        int first = text.charAt(start) | CASE_BIT;
        int middle = text.charAt((start + end) / 2) | CASE_BIT;
        int hash = ((first * 31 + middle) * 31 + (text.charAt(end - 1) | CASE_BIT)) * 31 + end - start;
        int slot = hash & (words.length - 1);
        while (words[slot] != null && !matches(words[slot], text, start, end)) {
            slot = (slot + 1) & (words.length - 1);
        }
        return slot;
    }

    private static boolean matches(char[] word, String text, int start, int end) {
        if (word.length != end - start) {
            return false;
        }
        for (int i = 0; i < word.length; i++) {
            char c = text.charAt(start + i);
            if ((c >= 'a' && c <= 'z' ? c ^ CASE_BIT : c) != word[i]) {
                return false;
            }
        }
        return true;
    }
}
