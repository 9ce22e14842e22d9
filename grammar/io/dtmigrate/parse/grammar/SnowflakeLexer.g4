// Snowflake's tokens. Keywords are lexed as WORD and retyped by name, which keeps this automaton small and quick to warm.
lexer grammar SnowflakeLexer;

tokens {
    ACCESS, ADD, AFTER, AGGREGATION, ALL, ALTER, ALWAYS, AND, ANY, APPLICATION, AS, ASC, ASOF, AT, AUTOINCREMENT,
    BACKFILL, BEFORE, BETWEEN, BY, CALLED, CASCADE, CASE, CAST, CHANGES, CHECK, CLONE, CLUSTER, COLLATE, COLUMN,
    COMMENT, CONNECT, CONNECT_BY_ROOT, CONSTRAINT, CONTACT, COPY, CREATE, CROSS, CURRENT, DATA, DEFAULT, DELETE, DESC,
    DIRECTED, DISTINCT, DROP, ELSE, END, ENTITY, ESCAPE, EXCEPT, EXCLUDE, EXECUTE, EXISTS, EXPIRATION, FALSE, FETCH,
    FIELDS, FIRST, FOLLOWING, FOR, FOREIGN, FROM, FROZEN, FULL, FUNCTION, FUTURE, GENERATED, GRANT, GRANTS, GROUP,
    GROUPING, HAVING, HISTORY, IDENTIFIER, IDENTITY, IF, IGNORE, ILIKE, IMMUTABLE, IN, INCLUDE, INCREMENT, INNER, INPUT,
    INSERT, INTERSECT, INTERVAL, INTO, IS, JOIN, KEY, LANGUAGE, LAST, LATERAL, LEFT, LIFECYCLE, LIKE, LIMIT, LINEAR,
    LOCAL, MASKING, MATCHED, MATCH_CONDITION, MATCH_RECOGNIZE, MEMOIZABLE, MERGE, METRIC, MINUS, MODEL, MODIFY, NAME,
    NATURAL, NEXT, NOORDER, NOT, NOWAIT, NULL, NULLS, OF, OFFSET, ON, ONLY, OPTION, OR, ORDER, OUTER, OVER, OVERWRITE,
    PARTITION, PIVOT, POLICY, PRECEDING, PRECISION, PRIMARY, PROJECTION, QUALIFY, RANGE, RECURSIVE, REFERENCES, REFRESH,
    REGEXP, REMOVE, RENAME, REPLACE, REQUIRE, RESAMPLE, RESET, RESPECT, RESTRICT, RETURNS, REVOKE, RIGHT, RLIKE, ROLE,
    ROLES, ROW, ROWS, SAMPLE, SECONDARY, SELECT, SEMANTIC_VIEW, SET, SETS, SHARE, SOME, START, STARTED, STARTS, STORAGE,
    STRICT, SUSPENDED, SWAP, TABLE, TABLESAMPLE, TAG, TAGS, TERSE, THEN, TO, TOP, TRANSACTION, TRUE, TRY_CAST, TYPE,
    UNBOUNDED, UNION, UNIQUE, UNPIVOT, UNSET, UNTIL, UPDATE, USE, USER, USING, VALUES, VARYING, VERSION, VOLATILE, WAIT,
    WHEN, WHERE, WITH, WITHIN, WITHOUT, WORK, ZONE,
    TIME_UNIT,
    // A keyword only after CONNECT BY, and a plain name elsewhere.
    PRIOR
}

SPACE : [ \t\n\f\u000b\u00a0\u2000-\u200b\u202f\u3000\ufeff]+ -> skip ;
LINE_COMMENT : ('--' | '//') ~'\n'* -> skip ;
BLOCK_COMMENT : '/*' IN_COMMENT '*'+ '/' -> skip ;

BINARY : [xX] '\'' [0-9a-fA-F]* '\'' ;
STRING : '\'' IN_STRING '\'' | '$$' IN_DOLLARS '$$' ;
QUOTED_NAME : '"' IN_QUOTES '"' | '`' ~[`\n]+ '`' ;
NUMBER : (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ([eE] [+-]? DIGIT+)? ;
FILE_URL : [fF] 'ile://' ~[ \t\n;]+ ;
WORD : (LETTER | PLACEHOLDER) (LETTER | DIGIT | '$' | PLACEHOLDER)* | '$' DIGIT+ | '#UNKNOWN_' LETTER+ ;
VARIABLE : '$' LETTER (LETTER | DIGIT | '$')* ;
STAGE : '@' ('"' IN_QUOTES '"' | PLACEHOLDER | ~[ \t\n,;()"'])* ;

// Without tokens of their own, each opener would scan to the end of the file again.
UNCLOSED : ('/*' IN_COMMENT '*'* | '\'' IN_STRING '\\'? | '"' IN_QUOTES | '$$' IN_DOLLARS '$'?) EOF ;

SEMICOLON : ';' ;
OPEN : '(' ;
CLOSE : ')' ;
OPEN_BRACKET : '[' ;
CLOSE_BRACKET : ']' ;
OPEN_BRACE : '{' ;
CLOSE_BRACE : '}' ;
COMMA : ',' ;
DOT : '.' ;
COLON : ':' ;
DOUBLE_COLON : '::' ;
ARROW : '->' ;
FAT_ARROW : '=>' ;
PIPE : '->>' ;
EQUALS : '=' ;
NOT_EQUALS : '<>' | '!=' ;
LESS : '<' ;
AT_MOST : '<=' ;
GREATER : '>' ;
AT_LEAST : '>=' ;
PLUS : '+' ;
DASH : '-' ;
STAR : '*' ;
SPREAD : '**' ;
SLASH : '/' ;
PERCENT : '%' ;
CONCAT : '||' ;
BANG : '!' ;
QUESTION : '?' ;
OUTER_MARK : '(+)' ;
STRAY : . ;

fragment IN_COMMENT : (~'*' | '*'+ ~[*/])* ;
fragment IN_STRING : (~['\\] | '\\' . | '\'\'')* ;
fragment IN_QUOTES : (~'"' | '""')* ;
fragment IN_DOLLARS : (~'$' | '$' ~'$')* ;
fragment DIGIT : [0-9] ;
fragment LETTER : [A-Za-z_\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3040-\ud7ff] ;

fragment PLACEHOLDER
    : '{{' ~[{}\n]* '}}' | [$&] '{' ~[{}\n]+ '}' | '&' [A-Za-z_] | '<%' ~[%\n]+ '%>'
    ;
