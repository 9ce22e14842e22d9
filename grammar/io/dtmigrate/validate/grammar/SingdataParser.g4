// One Singdata statement, in the forms that its manual documents. It is parsed with SLL alone, so common prefixes are
// factored out and operator chains are flat loops. No tree is built: the checks read labels as each rule ends.
parser grammar SingdataParser;

options {
    tokenVocab = SingdataLexer;
    superClass = io.dtmigrate.parse.runtime.QuickParser;
    contextSuperClass = io.dtmigrate.parse.runtime.Branch;
}

singleStatement : statement EOF ;

statement
    : query | create | alter | drop | insert | update | delete | merge | copy | grant | revoke | show | setting
    | refresh
    | truncate
    | use
    | EXPLAIN EXTENDED? (query | refresh | insert)
    | UNDROP TABLE qualifiedName
    | RESTORE TABLE qualifiedName TO timeTravel
    | (DESC | DESCRIBE) (JOB string | (describedKind | HISTORY)? EXTENDED? qualifiedName)
    | upkeep
    | fileCommand
    ;

refresh : REFRESH (DYNAMIC TABLE qualifiedName partitionValues? | MATERIALIZED VIEW qualifiedName) ;
use : USE (SCHEMA | VCLUSTER | WORKSPACE)? qualifiedName ;
setting : SET (identifier ('.' ~(EQUALS | '.'))+ | QUERY_TAG) '=' (~SEMICOLON)+ ;

// Definitions

create
    : CREATE orReplace? (dynamicTable | table | view | materializedView | function | stream | role)
    | CREATE (schema | cluster | volume | pipe | connection | external | index | synonym | principal)
    ;

orReplace : OR REPLACE ;
ifNotExists : IF NOT EXISTS ;
ifExists : IF EXISTS ;
comment : COMMENT string ;
properties : (PROPERTIES | TBLPROPERTIES) pairs ;
pairs : '(' string '=' string (',' string '=' string)* ')' ;
names : '(' identifier (',' identifier)* ')' ;
commentedNames : '(' identifier comment? (',' identifier comment?)* ')' ;
typedNames : '(' identifier dataType (',' identifier dataType)* ')' ;
sortedBy : SORTED BY '(' identifier (ASC | DESC)? (',' identifier (ASC | DESC)?)* ')' ;
buckets : INTO integer BUCKETS ;
cloning : CLONE qualifiedName timeTravel? ;

dynamicTable
    : DYNAMIC TABLE ifNotExists? qualifiedName commentedNames? (PARTITIONED BY names)?
      (HASH? CLUSTERED BY names sortedBy? buckets?)? comment? properties? schedule? (AS query | cloning)
    ;

schedule : REFRESH (START WITH value period? runsOn? | period runsOn? | runsOn) ;
runsOn : VCLUSTER identifier ;
period : INTERVAL count=(INTEGER_LITERAL | STRING_LITERAL | PLACEHOLDER) (unit=periodUnit (TO last=periodUnit)?)? ;
periodUnit : SECOND | MINUTE | HOUR | DAY ;

table
    : TABLE ifNotExists? qualifiedName
      ( '(' tableElement (',' tableElement)* ')' tableLayout
      | tableLayout AS query
      | LIKE qualifiedName (INCLUDING TBLPROPERTIES)? comment?
      | cloning
      )
    ;

tableElement : (PRIMARY KEY | UNIQUE) names keyMode | INDEX identifier names USING? indexKind indexOptions | column ;

column
    : identifier type=dataType
      ( NOT NULL | (PRIMARY KEY | UNIQUE) keyMode | identity=IDENTITY ('(' '-'? integer ')')?
      | GENERATED ALWAYS AS '(' expression ')' | DEFAULT value | mask | comment
      )*
    ;

mask : MASK qualifiedName ;
rowFilter : ROW FILTER qualifiedName ON names ;
keyMode : (ENABLE | DISABLE)? (VALIDATE | NOVALIDATE)? (RELY | NORELY)? ;

tableLayout
    : (PARTITIONED BY '(' partitionKey (',' partitionKey)* ')')? ((HASH | RANGE)? CLUSTERED BY names)? sortedBy? buckets?
      rowFilter? (comment properties? | properties comment?)?
    ;

partitionKey
    : (YEARS | MONTHS | DAYS | HOURS) '(' identifier ')'
    | (BUCKET | TRUNCATE) '(' (integer ',' identifier | identifier ',' integer) ')'
    | identifier dataType?
    ;

view : VIEW ifNotExists? qualifiedName commentedNames? comment? AS query ;

materializedView
    : MATERIALIZED VIEW ifNotExists? qualifiedName commentedNames? (PARTITIONED BY names)?
      (CLUSTERED BY names sortedBy? buckets?)? comment? (BUILD (IMMEDIATE | deferred=DEFERRED))?
      schedule? (noRewrite=DISABLE QUERY REWRITE)? AS query
    ;

function
    : FUNCTION ifNotExists? qualifiedName (typedNames | '(' ')') (RETURNS (TABLE typedNames | dataType))? comment?
      opener=(RETURN | AS) (bareQuery | body=expression)
    ;

stream
    : TABLE STREAM ifNotExists? qualifiedName ON TABLE qualifiedName timeTravel? comment? WITH properties
    | STREAM ifNotExists? qualifiedName ON VOLUME qualifiedName
    ;

role : INSTANCE? ROLE ifNotExists? identifier comment? ;
schema : SCHEMA ifNotExists? qualifiedName comment? ;
cluster : VCLUSTER ifNotExists? identifier clusterOption* comment? ;

clusterOption
    : (AUTO_SUSPEND_IN_SECOND | QUERY_RUNTIME_LIMIT_IN_SECOND | MIN_REPLICAS | MAX_REPLICAS | MAX_CONCURRENCY)
      '=' '-'? integer
    | VCLUSTER_SIZE '=' (INTEGER_LITERAL | PLACEHOLDER | WORD | STRING_LITERAL)
    | VCLUSTER_TYPE '=' (GENERAL | ANALYTICS | INTEGRATION)
    | AUTO_RESUME '=' truth
    ;

volume : VOLUME ifNotExists? qualifiedName comment? ;
pipe : PIPE ifNotExists? qualifiedName pipeOption+ AS copy ;
pipeOption : (VIRTUAL_CLUSTER | INGEST_MODE | ALICLOUD_MNS_QUEUE | COPY_JOB_HINT | BATCH_INTERVAL_IN_SECONDS) '=' string ;

connection
    : STORAGE CONNECTION ifNotExists? identifier TYPE (S3 | OSS | COS | GCS | HDFS | KAFKA) connectionOption+
    | API CONNECTION ifNotExists? identifier TYPE identifier connectionOption+
    | CATALOG CONNECTION ifNotExists? identifier TYPE (ICEBERG_REST | HMS | DATABRICKS) connectionOption+
      (WITH properties)?
    ;

connectionOption : identifier '=' (string | '[' string (',' string)* ']') ;

external
    : EXTERNAL
      ( CATALOG ifNotExists? identifier CONNECTION identifier (OPTIONS pairs)?
      | SCHEMA ifNotExists? identifier CONNECTION identifier OPTIONS '(' (SCHEMA | string) '=' string ')'
      | TABLE ifNotExists? qualifiedName ('(' column (',' column)* ')')? (PARTITIONED BY '(' partitionKey (',' partitionKey)* ')')?
        USING (ICEBERG | DELTA | HUDI | KAFKA) (OPTIONS pairs)? CONNECTION identifier (LOCATION string)? comment?
      | FUNCTION ifNotExists? qualifiedName (typedNames RETURNS dataType)? AS string USING resource (',' resource)*
        CONNECTION '='? qualifiedName (WITH properties)? comment?
      | VOLUME ifNotExists? qualifiedName LOCATION string USING CONNECTION identifier
        (DIRECTORY '=' '(' directoryOption (',' directoryOption)* ')')? (RECURSIVE '=' truth)?
      )
    ;

directoryOption : (ENABLE | AUTO_REFRESH) '=' truth ;
resource : (FILE | JAR | ARCHIVE) '='? string ;
index : indexKind INDEX ifNotExists? qualifiedName ON TABLE? qualifiedName names indexOptions ;
indexKind : BLOOMFILTER | INVERTED | VECTOR ;
indexOptions : (comment properties? | properties comment?)? ;
synonym : (TABLE | VOLUME | FUNCTION)? SYNONYM qualifiedName FOR qualifiedName comment? ;
principal : (USER | SHARE) ifNotExists? identifier userOption* comment? ;
userOption : (DEFAULT_VCLUSTER | DEFAULT_SCHEMA) '=' identifier ;

alter
    : ALTER
      ( DYNAMIC TABLE qualifiedName (SUSPEND | RESUME | metadataChange | renameColumn | CHANGE COLUMN identifier comment)
      | TABLE qualifiedName (metadataChange | renameColumn | tableChange)
      | MATERIALIZED VIEW qualifiedName (SUSPEND | RESUME | metadataChange)
      | (SCHEMA | WORKSPACE) qualifiedName (metadataChange | RENAME TO identifier)
      | USER identifier SET userOption+
      | SHARE identifier (ADD | REMOVE) INSTANCE identifier
      | VCLUSTER ifExists? identifier (RESUME | SUSPEND FORCE? | SET (clusterOption+ comment? | comment))
      | PIPE qualifiedName SET PIPE_EXECUTION_PAUSED '=' truth
      )
    ;

metadataChange : SET (comment | properties) | UNSET (PROPERTIES | TBLPROPERTIES) '(' string (',' string)* ')' ;
renameColumn : RENAME COLUMN qualifiedName TO identifier ;

tableChange
    : RENAME TO identifier
    | ADD (COLUMN ifNotExists? addedColumn | (COLUMN | COLUMNS) '(' addedColumn (',' addedColumn)* ')')
    | DROP (COLUMN ifExists? qualifiedName | COLUMNS names | ifExists? partitionValues | ROW FILTER)
    | CHANGE COLUMN qualifiedName (TYPE dataType | comment | SET mask | UNSET MASK)
    | ALTER COLUMN identifier SET mask
    | SET rowFilter
    ;

addedColumn
    : qualifiedName dataType (DEFAULT value | GENERATED ALWAYS AS '(' expression ')')? mask? comment?
      (FIRST | AFTER identifier)?
    ;

drop
    : DROP
      ( ( DYNAMIC? TABLE | TABLE STREAM | MATERIALIZED? VIEW | INSTANCE? ROLE | PIPE | VOLUME | CONNECTION | CATALOG | INDEX
        | USER | SHARE | (TABLE | VOLUME | FUNCTION)? SYNONYM
        )
        ifExists? qualifiedName
      | SCHEMA ifExists? qualifiedName CASCADE?
      | FUNCTION ifExists? qualifiedName ('(' (dataType (',' dataType)*)? ')')?
      | VCLUSTER ifExists? identifier FORCE?
      )
    ;

upkeep
    : ANALYZE TABLE qualifiedName COMPUTE STATISTICS (NOSCAN | FOR ALL COLUMNS | FOR COLUMNS identifier (',' identifier)*)?
    | OPTIMIZE qualifiedName where? (OPTIONS pairs)?
    | BUILD INDEX qualifiedName ON qualifiedName where?
    | CANCEL JOB string
    ;

fileCommand
    : LIST place someFiles?
    | REMOVE place (FILE string | someFiles)
    | PUT string (',' string)* TO place (FILE string | SUBDIRECTORY string)?
    | GET place (FILE string)? TO string
    ;

someFiles : SUBDIRECTORY string (REGEXP '='? string)? | REGEXP '='? string ;

// Access and inspection

grant : GRANT (INSTANCE? ROLE identifier TO USER identifier | privileges TO grantee (WITH GRANT OPTION)?) ;
revoke : REVOKE (INSTANCE? ROLE identifier FROM USER identifier | privileges FROM grantee) ;
grantee : (INSTANCE? ROLE | USER | SHARE) identifier ;

privileges
    : privilege (',' privilege)* ON (securable qualifiedName | ALL securables IN SCHEMA qualifiedName)
    ;

privilege
    : ALL PRIVILEGES?
    | (READ | WRITE) (METADATA | VOLUME)
    | (SELECT | INSERT | UPDATE | DELETE | TRUNCATE | USE | CREATE | ALTER | DROP | RESTORE) securable?
    ;

securable
    : WORKSPACE | SCHEMA | VCLUSTER | DYNAMIC? TABLE | TABLE STREAM | MATERIALIZED? VIEW | FUNCTION | VOLUME | PIPE
    | CONNECTION | SYNONYM
    ;

securables : DYNAMIC? TABLES | TABLE STREAMS | MATERIALIZED? VIEWS | FUNCTIONS | VOLUMES | SYNONYMS | OBJECTS ;
describedKind
    : TABLE STREAM? | DYNAMIC TABLE | MATERIALIZED? VIEW | SCHEMA | VCLUSTER | CONNECTION | FUNCTION | VOLUME | PIPE | CATALOG
    | INDEX | WORKSPACE | SHARE
    ;

show
    : SHOW
      ( CREATE TABLE qualifiedName
      | GRANTS (TO grantee | ON securable qualifiedName)?
      | (COLUMNS | INDEX | INDEXES) (IN | FROM) qualifiedName (IN identifier)?
      | PROPERTIES IN (TABLE | SCHEMA | WORKSPACE) qualifiedName
      | (VOLUME DIRECTORY qualifiedName | TABLE VOLUME DIRECTORY qualifiedName | USER VOLUME DIRECTORY) someFiles?
      | listing (IN VCLUSTER? qualifiedName)? (LIKE string)? where? (LIMIT integer)?
      )
    ;

listing
    : TABLES HISTORY? | TABLE STREAMS | SCHEMAS EXTENDED? | VCLUSTERS | INSTANCE? ROLES | USERS | EXTERNAL? FUNCTIONS | VOLUMES
    | PIPES | CONNECTIONS | CATALOGS | SYNONYMS | SHARES | JOBS | NETWORK POLICY | (VCLUSTER identifier)? PRELOAD? CACHED STATUS
    | DYNAMIC TABLE REFRESH HISTORY | PARTITIONS EXTENDED? qualifiedName partitionValues?
    ;

// Writes

insert : INSERT (INTO | OVERWRITE) TABLE? qualifiedName partitionValues? names? query ;
partitionValues : PARTITION '(' identifier ('=' value)? (',' identifier ('=' value)?)* ')' ;
update : UPDATE qualifiedName alias? assignments where? ;
assignments : SET qualifiedName '=' expression (',' qualifiedName '=' expression)* ;
delete : DELETE FROM qualifiedName alias? where? ;
truncate : TRUNCATE TABLE? ifExists? qualifiedName partitionValues? ;
merge : MERGE INTO qualifiedName alias? USING source ON expression clauses+=mergeClause+ ;

mergeClause
    : WHEN
      ( MATCHED (AND guard=expression)? THEN (action=UPDATE assignments | action=DELETE)
      | NOT MATCHED (AND guard=expression)? THEN action=INSERT names? VALUES '(' expressions ')'
      )
    ;

copy
    : COPY (INTO | OVERWRITE) qualifiedName partitionValues? FROM (files | '(' bareQuery ')')
      (PURGE '=' truth)? (ON_ERROR '=' (CONTINUE | ABORT))?
    | COPY INTO place SUBDIRECTORY string FROM (TABLE qualifiedName | '(' bareQuery ')')
      FILE_FORMAT '=' '(' TYPE '=' (CSV | JSON | PARQUET) unloadOption* ')' unloadOption*
    ;

place : VOLUME qualifiedName | USER VOLUME | TABLE VOLUME qualifiedName ;
fileOption : (string | identifier) '=' string ;
unloadOption : identifier '=' (string | TRUE | FALSE) ;

files
    : place typedNames?
      USING (CSV | JSON | PARQUET | ORC | BSON) (OPTIONS '(' fileOption (',' fileOption)* ')')?
      (FILES '(' string (',' string)* ')' | (SUBDIRECTORY | REGEXP) string)?
    ;

// Queries

query : with? queryTerm queryRest ;

// A query that does not start with a parenthesis, so that one token tells it from an expression or a join.
bareQuery : (with queryTerm | select | values) queryRest ;

queryRest : (setOperator queryTerm)* orderBy? limit? ;
queryTerm : select | values | '(' query ')' ;
setOperator : (UNION | INTERSECT | EXCEPT | MINUS) (ALL | DISTINCT)? ;
with : WITH commonTable (',' commonTable)* ;
commonTable : identifier AS '(' query ')' ;
values : VALUES '(' expressions ')' (',' '(' expressions ')')* ;
orderBy : ORDER BY sortKey (',' sortKey)* ;
sortKey : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;
limit : LIMIT integer ((OFFSET | ',') integer)? | OFFSET integer (LIMIT integer)? ;

select
    : SELECT (ALL | DISTINCT)? selectItem (',' selectItem)* ','? from? where? groupBy? having? windows? qualify?
    ;

selectItem : star | expression (AS names | alias)? ;
star : (identifier '.')* '*' (EXCEPT names)? ;
alias : AS identifier | plainName ;
from : FROM relation (',' relation)* lateralView* ;
where : WHERE expression ;
having : HAVING expression ;
windows : WINDOW identifier AS window (',' identifier AS window)* ;
qualify : QUALIFY expression ;

groupBy
    : GROUP BY
      ( (ROLLUP | CUBE) '(' expressions ')' | GROUPING SETS '(' groupingSet (',' groupingSet)* ')'
      | expressions (WITH (ROLLUP | CUBE))?
      )
    ;

groupingSet : '(' ')' | expression ;

relation : source join* ;
join : (CROSS | NATURAL joinKind?) JOIN source | joinKind? JOIN source (joinCondition | USING names) ;
joinKind : INNER | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI) ;
joinCondition : ON expression ;

source
    : ( files | values | DIRECTORY '(' place ')' | '(' (bareQuery | show | relation queryRest) ')'
      | reference timeTravel?
      )
      sample? (alias names?)? sample?
    ;

timeTravel : TIMESTAMP AS OF value ;
sample : TABLESAMPLE (ROW | SYSTEM)? '(' (integer | NUMBER_LITERAL) (ROWS | PERCENT)? ')' ;
lateralView : LATERAL VIEW OUTER? reference plainName? AS identifier (',' identifier)* ;

// Expressions. Precedence does not decide what is valid, so each level is one loop.

expressions : expression (',' expression)* ;
expression : condition ((AND | OR) condition)* ;
condition : (NOT | '!')* value predicate* ;

predicate
    : ('=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | '<=>') value
    | IS NOT? (NULL | TRUE | FALSE | DISTINCT FROM value)
    | NOT?
      ( BETWEEN value AND value
      | IN parenthesized
      | (LIKE | ILIKE) ((ANY | ALL) '(' expressions ')' | value (ESCAPE string)?)
      | (RLIKE | REGEXP) value
      )
    ;

value : operand (('*' | '/' | '%' | DIV | '+' | '-' | '||' | '&' | '^' | '|') operand)* ;
operand : ('+' | '-' | '~')* primary suffix* ;
suffix : '::' dataType | '[' expression ']' | '.' identifier ;

primary
    : literal
    | typedLiteral
    | interval
    | parenthesized
    | caseWhen
    | cast
    | extract
    | array
    | EXISTS '(' (bareQuery | argument ',' argument) ')'
    | (CURRENT_DATE | CURRENT_TIMESTAMP) ('(' ')')?
    | reference
    ;

literal : NULL | TRUE | FALSE | INTEGER_LITERAL | NUMBER_LITERAL | STRING_LITERAL | RAW_LITERAL | BINARY_LITERAL ;
typedLiteral : (DATE | TIMESTAMP | TIMESTAMP_LTZ | TIMESTAMP_NTZ | JSON) STRING_LITERAL ;
parenthesized : '(' (bareQuery | first=expression ((',' expression)+ | rest=queryRest)) ')' ;
caseWhen : CASE expression? (WHEN expression THEN expression)+ (ELSE expression)? END ;
cast : (CAST | TRY_CAST) '(' expression AS dataType ')' ;
extract : EXTRACT '(' field=identifier FROM expression ')' ;
array : ARRAY? '[' expressions? ']' ;

interval : INTERVAL (parts=STRING_LITERAL units=intervalUnits? | value units=intervalUnits) ;
intervalUnits : intervalUnit (TO intervalUnit | (literal intervalUnit)*) ;

intervalUnit
    : YEAR | QUARTER | MONTH | WEEK | DAY | HOUR | MINUTE | SECOND | MILLISECOND | MICROSECOND | NANOSECOND
    | YEARS | QUARTERS | MONTHS | WEEKS | DAYS | HOURS | MINUTES | SECONDS | MILLISECONDS | MICROSECONDS | NANOSECONDS
    ;

reference : name=referenceName invocation=call? ;

// A field can follow this name. With one rule for both, the dot of CREATE TABLE s.t AS would need the whole query read ahead.
referenceName : identifier ('.' identifier)* ;

call
    : '(' (distinct=DISTINCT | ALL)?
      ( all='*'
      | arguments+=argument (',' arguments+=argument)* (order=orderBy | WITHIN GROUP '(' order=orderBy ')')?
        (separator=SEPARATOR string)? (position=FROM value (FOR value)?)?
      )?
      end=')' (within=WITHIN GROUP '(' orderBy ')')? (filter=FILTER '(' where ')')? (nulls=(IGNORE | RESPECT) NULLS)?
      (over=OVER (identifier | spec=window))?
    ;

argument : ((identifier | names) '->')? expression ;
window : '(' (PARTITION BY expressions)? order=orderBy? bounds=frame? ')' ;
frame : (ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound) ;
frameBound : CURRENT ROW | (UNBOUNDED | literal | interval | PLACEHOLDER) (PRECEDING | FOLLOWING) ;

dataType
    : ARRAY '<' dataType '>'
    | MAP '<' dataType ',' dataType '>'
    | STRUCT '<' identifier ':' dataType (',' identifier ':' dataType)* '>'
    | VECTOR '(' (dataType ',')? integer ')'
    | name=identifier ('(' size=integer (',' scale=integer)? ')')?
    ;

// Names and constants

string : STRING_LITERAL | RAW_LITERAL | PLACEHOLDER ;
integer : INTEGER_LITERAL | PLACEHOLDER ;
truth : TRUE | FALSE | PLACEHOLDER ;
qualifiedName : identifier ('.' identifier)* ;

// The words after otherName are names too, but start a clause where an alias without AS could stand.
identifier
    : WORD | otherName
    | ANTI | ASOF | CROSS | EXCEPT | FULL | INNER | LEFT | LIMIT | MATCH_RECOGNIZE | MINUS | NATURAL | OFFSET | OUTER
    | PIVOT | PRECISION | RIGHT | SAMPLE | SEMI | SET | TABLESAMPLE | UNPIVOT | USING | WINDOW
    ;

plainName : WORD | otherName ;

otherName
    : ~( WORD
         // Reserved words
       | ALL | AND | ANY | AS | BETWEEN | CASE | CAST | CHECK | CURRENT_DATE | CURRENT_TIMESTAMP | DISTINCT | ELSE | EXISTS
       | FALSE | FROM | GROUP | HAVING | IN | INTERSECT | INTO | IS | JOIN | LATERAL | LIKE | NOT | NULL | ON | OR | ORDER
       | QUALIFY | SELECT | TABLE | THEN | TO | TRUE | TRY_CAST | UNION | USER | VALUES | WHEN | WHERE | WITH
         // Words that start a clause
       | ANTI | ASOF | CROSS | EXCEPT | FULL | INNER | LEFT | LIMIT | MATCH_RECOGNIZE | MINUS | NATURAL | OFFSET | OUTER
       | PIVOT | PRECISION | RIGHT | SAMPLE | SEMI | SET | TABLESAMPLE | UNPIVOT | USING | WINDOW
         // Not words
       | INTEGER_LITERAL | NUMBER_LITERAL | STRING_LITERAL | RAW_LITERAL | BINARY_LITERAL | BLOCK_COMMENT | UNCLOSED
       | DOUBLE_QUOTED | DOLLAR_QUOTED | SLASH_COMMENT | BAD_NAME | STRAY | SEMICOLON
       | '(' | ')' | '[' | ']' | ',' | '.' | ':' | '::' | '->' | '=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=' | '<=>'
       | '+' | '-' | '*' | '/' | '%' | '||' | '&' | '|' | '^' | '~' | '!'
       )
    ;
