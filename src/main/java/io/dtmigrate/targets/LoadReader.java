package io.dtmigrate.targets;

import io.dtmigrate.ast.Ident;
import io.dtmigrate.ast.Node;
import org.jspecify.annotations.Nullable;

/** What the query of a load can say about files on a target. */
public interface LoadReader {
    /** Whether a load can give fields their types, so that the target converts them as it reads. */
    boolean declaresFields();

    /** The name of a text file's field, counted from 1. */
    Ident field(int position);

    /** The path of a row's file in its stage. */
    Node path(Load.Files files);

    /** When that file was last changed, in seconds since 1970. */
    Node modified();

    /** A row's number in its file. */
    Node rowNumber();

    /** A struct of all the fields of a Parquet row; null if the target cannot say that. */
    @Nullable
    Node record();
}
