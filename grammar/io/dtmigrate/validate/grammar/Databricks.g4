// Databricks' statements about materialized views, volumes and loads, as its SQL reference gives them. A query is any tokens in balanced
// parentheses: the tests give queries to Spark.
grammar Databricks;

options { caseInsensitive = true; }

statement
    : (CREATE OR REPLACE MATERIALIZED VIEW | CREATE MATERIALIZED VIEW (IF NOT EXISTS)?) name columns? clause* AS query EOF
    | ALTER MATERIALIZED VIEW name ((ADD | ALTER) schedule | DROP SCHEDULE) EOF
    | REFRESH MATERIALIZED VIEW name (FULL | SYNC | ASYNC)? EOF
    | DROP MATERIALIZED VIEW (IF EXISTS)? name EOF
    | CREATE VOLUME (IF NOT EXISTS)? name (COMMENT STRING)? EOF
    | CREATE EXTERNAL VOLUME (IF NOT EXISTS)? name LOCATION STRING (COMMENT STRING)? EOF
    | COPY INTO name (BY POSITION | keys)? FROM (STRING | group) FILEFORMAT EQUALS WORD
      (FILES EQUALS LEFT STRING (COMMA STRING)* RIGHT | PATTERN EQUALS STRING)? (FORMAT_OPTIONS pairs)? (COPY_OPTIONS pairs)? EOF
    ;

pairs: LEFT property (COMMA property)* RIGHT;

columns: LEFT column (COMMA column)* RIGHT;
column: part WORD (group | ~(LEFT | RIGHT | COMMA | UNCLOSED))*;

clause
    : PARTITIONED BY keys # layout
    | CLUSTER BY (keys | AUTO | NONE) # layout
    | COMMENT STRING # comment
    | DEFAULT COLLATION WORD # collation
    | TBLPROPERTIES pairs # properties
    | REFRESH POLICY (AUTO | INCREMENTAL STRICT? | FULL) # policy
    | WITH? ROW FILTER name ON group # rowFilter
    | schedule # timing
    ;

schedule
    : SCHEDULE REFRESH? EVERY count=NUMBER unit=(HOUR | DAY | WEEK)
    | SCHEDULE REFRESH? CRON cron=STRING (AT TIME ZONE STRING)?
    | TRIGGER ON UPDATE (AT MOST EVERY INTERVAL pause=(NUMBER | STRING) unit=(SECOND | MINUTE | HOUR | DAY))?
    ;

keys: LEFT part (COMMA part)* RIGHT;
property: (STRING | part (DOT part)*) EQUALS (STRING | NUMBER | WORD);
name: part (DOT part (DOT part)?)?;
part: ~(LEFT | RIGHT | COMMA | DOT | EQUALS | STRING | NUMBER | SYMBOL | UNCLOSED | SEMICOLON | AS);
query: (SELECT | WITH | VALUES | group) (group | ~(LEFT | RIGHT | UNCLOSED))*;
group: LEFT (group | ~(LEFT | RIGHT | UNCLOSED))* RIGHT;

ADD: 'ADD'; ALTER: 'ALTER'; AS: 'AS'; ASYNC: 'ASYNC'; AT: 'AT'; AUTO: 'AUTO'; BY: 'BY'; CLUSTER: 'CLUSTER';
COLLATION: 'COLLATION'; COMMENT: 'COMMENT'; CREATE: 'CREATE'; CRON: 'CRON'; DAY: 'DAY' 'S'?; DEFAULT: 'DEFAULT';
DROP: 'DROP'; EVERY: 'EVERY'; EXISTS: 'EXISTS'; FILTER: 'FILTER'; FULL: 'FULL'; HOUR: 'HOUR' 'S'?; IF: 'IF';
INCREMENTAL: 'INCREMENTAL'; INTERVAL: 'INTERVAL'; MATERIALIZED: 'MATERIALIZED'; MINUTE: 'MINUTE' 'S'?; MOST: 'MOST';
NONE: 'NONE'; NOT: 'NOT'; ON: 'ON'; OR: 'OR'; PARTITIONED: 'PARTITIONED'; POLICY: 'POLICY'; REFRESH: 'REFRESH';
REPLACE: 'REPLACE'; ROW: 'ROW'; SCHEDULE: 'SCHEDULE'; SECOND: 'SECOND' 'S'?; SELECT: 'SELECT'; STRICT: 'STRICT';
SYNC: 'SYNC'; TBLPROPERTIES: 'TBLPROPERTIES'; TIME: 'TIME'; TRIGGER: 'TRIGGER'; UPDATE: 'UPDATE'; VALUES: 'VALUES';
VIEW: 'VIEW'; WEEK: 'WEEK' 'S'?; WITH: 'WITH'; ZONE: 'ZONE';
COPY: 'COPY'; COPY_OPTIONS: 'COPY_OPTIONS'; EXTERNAL: 'EXTERNAL'; FILEFORMAT: 'FILEFORMAT'; FILES: 'FILES';
FORMAT_OPTIONS: 'FORMAT_OPTIONS'; FROM: 'FROM'; INTO: 'INTO'; LOCATION: 'LOCATION'; PATTERN: 'PATTERN';
POSITION: 'POSITION'; VOLUME: 'VOLUME';

NUMBER: [0-9]+;
// A placeholder with no value can be a word or a piece of one.
WORD: ([A-Z0-9_] | '{{' ~'}'* '}}' | '<%' ~'%'* '%>' | [$&] '{' ~'}'* '}' | '&' [A-Z_] | '<' [A-Z_]+ '>')+;
QUOTED: '`' (~'`' | '``')* '`';
STRING: '\'' (~['\\] | '\\' .)* '\'' | '"' (~["\\] | '\\' .)* '"';
LINE_COMMENT: '--' ~[\r\n]* -> skip;
BLOCK_COMMENT: '/*' (BLOCK_COMMENT | .)*? '*/' -> skip;
SPACE: [\p{White_Space}]+ -> skip;
LEFT: '('; RIGHT: ')'; COMMA: ','; DOT: '.'; EQUALS: '='; SEMICOLON: ';';
UNCLOSED: ['"`] | '/*';
SYMBOL: .;
