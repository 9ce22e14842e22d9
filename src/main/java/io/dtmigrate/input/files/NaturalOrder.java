package io.dtmigrate.input.files;

import java.util.Comparator;

/** The order in which people number their files: {@code 2_x} before {@code 10_x}, in any letter case. */
public final class NaturalOrder {
    /** For relative paths with forward slashes. {@code a.sql} comes before {@code a-2.sql} and {@code a/b.sql}. */
    public static final Comparator<String> PATHS =
            ((Comparator<String>) NaturalOrder::compare).thenComparing(Comparator.naturalOrder());

    private NaturalOrder() {}

    private static int compare(String left, String right) {
        int leftEnd = stemEnd(left);
        int rightEnd = stemEnd(right);
        int l = sharedStart(left, right, Math.min(leftEnd, rightEnd));
        int r = l;
        while (l < leftEnd && r < rightEnd) {
            int order;
            if (isDigit(left, l) && isDigit(right, r)) {
                int leftStop = numberEnd(left, l);
                int rightStop = numberEnd(right, r);
                order = compareNumbers(left.substring(l, leftStop), right.substring(r, rightStop));
                l = leftStop;
                r = rightStop;
            } else {
                order = rank(left.charAt(l++)) - rank(right.charAt(r++));
            }
            if (order != 0) {
                return order;
            }
        }
        return (leftEnd - l) - (rightEnd - r);
    }

    /** How far two paths are the same, short of any number that they end in. */
    private static int sharedStart(String left, String right, int limit) {
        int shared = 0;
        for (int at = 0; at < limit && left.charAt(at) == right.charAt(at); at++) {
            shared = isDigit(left, at) ? shared : at + 1;
        }
        return shared;
    }

    /** Compares two runs of digits, of any length, by value. */
    public static int compareNumbers(String left, String right) {
        if (left.length() == right.length()) {
            return left.compareTo(right);
        }
        int width = Math.max(left.length(), right.length());
        return ("0".repeat(width - left.length()) + left).compareTo("0".repeat(width - right.length()) + right);
    }

    private static int stemEnd(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? dot : path.length();
    }

    private static int numberEnd(String text, int start) {
        int end = start;
        while (end < text.length() && isDigit(text, end)) {
            end++;
        }
        return end;
    }

    private static boolean isDigit(String text, int at) {
        return text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private static int rank(char letter) {
        return letter == '/' ? -1 : Character.toLowerCase(letter);
    }
}
