package io.dtmigrate.targets;

import java.util.regex.Pattern;

/**
 * How to ask an engine whether it can refresh a dynamic table incrementally.
 *
 * @param setting a SET that must come first
 * @param answer finds the answer in the query's text. Its group 1 is the engine's reason for a no, and is absent for a yes.
 */
public record RefreshProbe(String setting, String query, Pattern answer) {}
