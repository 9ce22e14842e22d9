// Snowflake statements. The class Head reads a command's opening words, such as CREATE TABLE s.t, so that a broken
// statement has a name too. SqlParser then picks the rule that reads the rest.
// Valid input parses with SLL alone: common prefixes are factored out, and operator chains are flat loops whose
// precedence the tree builder applies.
parser grammar SnowflakeParser;

options {
    tokenVocab = SnowflakeLexer;
    superClass = io.dtmigrate.parse.runtime.QuickParser;
    contextSuperClass = io.dtmigrate.parse.runtime.Branch;
}

// Entry rules

dataStatement : (query locking? | insert | insertMany | update | delete | merge) EOF ;
loneExpression : expression EOF ;
settings : (option ','?)* EOF ;
assignment : ('(' anyName (',' anyName)* ')' | anyName) '=' (expression | bareQuery) EOF ;
transaction : (WORK | TRANSACTION)? (NAME nameOrString)? EOF ;

definition
    : ((option | elements) ','?)* (AS query | refreshUsing=REFRESH USING ('(' INSERT INTO identifier query ')' | group))? EOF
    ;

elements : '(' element (',' element)* ','? ')' ;

alteration : (',' otherObject)* (change | otherChange) EOF ;
otherChange : .+? ;

// Finds the place of the fault in an ALTER that only otherChange reads.
knownChange : change EOF ;

// The b of ALTER DYNAMIC TABLE a, b REFRESH. Any token can follow it. If objectName were used here, SLL would read to
// the end of the statement at each dot of every name.
otherObject : VARIABLE | IDENTIFIER group | identifier ('.' '.'? anyName)* ;

// Definitions

element : constraint | column ;
column : identifier (dataType angles?)? columnOption* ;
angles : '<' (angles | ~('<' | '>'))* '>' ;

columnOption
    : NOT? NULL                                                                                 # nullability
    | DEFAULT value                                                                             # defaultValue
    | (GENERATED ALWAYS)? AS value                                                              # computed
    | (AUTOINCREMENT | IDENTITY)
      ('(' first=signed ',' step=signed ')' | START WITH? '='? first=signed | INCREMENT BY? '='? step=signed)*
      (ORDER | NOORDER)?                                                                        # identity
    | kind=(COMMENT | COLLATE) STRING                                                           # columnText
    | constraint                                                                                # columnConstraint
    | governance                                                                                # columnGovernance
    ;

constraint
    : (CONSTRAINT identifier)?
      ( kind=PRIMARY KEY names? | kind=UNIQUE names? | kind=CHECK group
      | (FOREIGN KEY names?)? kind=REFERENCES objectName names? (ON (UPDATE | DELETE) SET?
        (WORD | NULL | DEFAULT | CASCADE | RESTRICT))*
      ) (NOT? WORD)*
    ;

governance
    : WITH?
      ( kind=(MASKING | PROJECTION | AGGREGATION | JOIN) POLICY '='? objectName ((USING | ENTITY KEY) names)?
      | (kind=ROW ACCESS | kind=STORAGE LIFECYCLE) POLICY objectName ON names
      | kind=(TAG | CONTACT) (group | objectName '=' STRING (',' objectName '=' STRING)*)
      | kind=DATA METRIC FUNCTION (group | objectName ON group (',' objectName ON group)*)
      )
    ;

clustering : (CLUSTER | PARTITION) BY LINEAR? '(' expressions ')' ;

option
    : setting                                                                                   # settingOption
    | clustering                                                                                # layoutOption
    | governance                                                                                # governanceOption
    | (LIKE | CLONE | BACKFILL FROM | ON (TABLE | WORD TABLE?)) objectName point?                # sourceOption
    | (COPY (GRANTS | TAGS) | REQUIRE USER)                                                     # flag
    | ((FROZEN | IMMUTABLE) WHERE | START AT) group                                             # clauseOption
    | EXECUTE AS USER identifier (USE SECONDARY ROLES (ALL | identifier (',' identifier)*))?    # runAs
    | key=(COMMENT | IS) STRING                                                                 # commentOption
    | optionWord (STRING | group)?                                                              # unknownOption
    ;

setting : key=optionWord '=' optionValue ;
optionWord : identifier | WITH | BY ;
optionValue : signed | STRING | STAGE | TRUE | FALSE | NULL | ALL | objectName | '(' (optionItem ','?)* ')' ;
optionItem : ((identifier | STRING) '=')? optionValue ;
signed : '-'? NUMBER ;
group : '(' (group | ~('(' | ')'))* ')' ;

change
    : (RENAME TO | SWAP WITH) objectName                                                        # rename
    | RENAME COLUMN identifier TO identifier                                                    # renameColumn
    | SET (option ','?)+                                                                        # setOptions
    | (group? UNSET TAG objectName | (UNSET MASKING | DROP ROW ACCESS) POLICY objectName)
      (',' (MASKING POLICY)? objectName)*                                                       # removeRule
    | UNSET identifier (',' identifier)*                                                        # unsetOptions
    | (DROP ROW ACCESS POLICY objectName ',')? ADD (constraint | governance)                    # addRule
    | ADD COLUMN? (IF NOT EXISTS)? (column (',' COLUMN? column)* | '(' column (',' column)* ')') # addColumns
    | DROP COLUMN? (IF EXISTS)? identifier (',' identifier)*                                    # dropColumns
    | (ALTER | MODIFY) (columnChanges | '(' columnChanges ')')                                  # alterColumns
    | clustering                                                                                # recluster
    ;

columnChanges : columnChange (',' (ALTER | MODIFY)? columnChange)* ;

columnChange
    : COLUMN? identifier
      ( COMMENT STRING | SET governance WORD? | (SET DATA)? TYPE? dataType
      | (SET | DROP)? NOT NULL | DROP DEFAULT | SET DEFAULT value
      | UNSET (TAG objectName (',' objectName)* | MASKING POLICY)
      )
    ;

// Access and listings. Snowflake keeps adding privileges and types of object, so any words may spell one.

grant : (GRANT granted TO | REVOKE (GRANT OPTION FOR)? granted FROM) grantee grantOption* EOF ;

granted
    : privilege (',' privilege)* ON (reach=(ALL | FUTURE) typeWords IN)? typedName
    | objectName? ROLE nameOrString (',' ROLE? nameOrString)*
    ;

grantee : (objectName? ROLE | USER | SHARE | APPLICATION)? nameOrString ;

grantOption
    : WITH GRANT OPTION | RESTRICT | CASCADE | (COPY | REVOKE) CURRENT GRANTS
    | (FOR INTERVAL | UNTIL) (STRING | VARIABLE) | RESET EXPIRATION | IN APPLICATION WORD objectName
    ;

show
    : TERSE? typeWords (TO grantee | ON on=typedName)? (LIKE like=STRING)? ((IN | FROM) (scope=typedName | TABLE))?
      showClause* EOF
    ;

showClause
    : (LIKE | IN | FROM | OF | FOR | BY | LIMIT | STARTS WITH) (typedName | NUMBER)
    | WITH privilege (',' privilege)* | HISTORY | WORD ONLY | setting
    ;

privilege : ~(ON | TO | FROM | ',' | '(' | ')' | STRING)+ ;

typeWords
    : ~( ON | TO | FROM | IN | OF | FOR | WITH | BY | LIKE | LIMIT | STARTS | HISTORY
       | ',' | '(' | ')' | '=' | STRING | NUMBER
       )+
    ;

// The name stands last, and all before it is the type: DYNAMIC TABLE s.t, or FUNCTION f(INT).
typedName : (objectName | TABLE | ROW | JOIN | SET | GROUP)* nameOrString group? ;
nameOrString : objectName ('!' identifier)? | STRING | STAGE ;

// Loads

copyStatement : copy EOF ;
pipe : (option ','?)* AS (copy | '(' copy ')') EOF ;

copy
    : COPY INTO
      ( table=objectName names? (FROM (place=(STAGE | STRING) group? | TABLE group | objectName | '(' query ')'))?
      | (STAGE | STRING) FROM (objectName | '(' query ')')
      ) ((option | PARTITION BY value) ','?)*
    ;

// After a stage in a query: @s (FILE_FORMAT => f, PATTERN => '.*csv').
stageOptions : '(' (stageOption ','?)+ ')' ;
stageOption : identifier '=>' optionValue ;

// Functions and tasks. A rule that ends at AS or at a word leaves the rest, which can be a script, to its builder.

function : parameterList functionOption* (AS WORD | EOF) ;
policy : AS parameterList RETURNS dataType '->' expression setting* EOF ;
parameterList : '(' (column (',' column)* ','?)? ')' ;

functionOption
    : RETURNS NULL ON NULL INPUT | STRICT
    | RETURNS (TABLE parameterList | dataType (COLLATE STRING)?)
    | LANGUAGE identifier
    | AS body=STRING
    | NOT? NULL | CALLED ON NULL INPUT | VOLATILE | IMMUTABLE | MEMOIZABLE | COPY GRANTS | governance
    | setting
    ;

task : CLONE objectName point? (option ','?)* EOF | (taskOption ','?)* AS ;

taskOption
    : AFTER taskNames | WHEN expression | setting | governance
    | EXECUTE AS USER nameOrString | COPY GRANTS | STARTED | SUSPENDED
    ;

taskNames : nameOrString (',' nameOrString)* ;
taskChange : MODIFY AS | ((ADD | REMOVE) AFTER taskNames | MODIFY WHEN expression | REMOVE WHEN) EOF ;
executeTask : nameOrString (USING setting | WORD | LAST | GROUP STRING)* EOF ;

// Writes

insert : INSERT OVERWRITE? INTO objectName names? query ;
insertMany : INSERT OVERWRITE? (ALL | FIRST) (into+ | intoBranch+ (ELSE into+)?) query ;
intoBranch : WHEN expression THEN into+ ;
into : INTO objectName names? (VALUES row)? ;
update : UPDATE objectName alias? SET assignments from? where? ;
delete : DELETE FROM objectName alias? (USING joins)? where? ;
merge : MERGE INTO objectName alias? USING source ON expression mergeClause+ ;
assignments : qualifiedName '=' expression (',' qualifiedName '=' expression)* ;

mergeClause
    : WHEN NOT? MATCHED (AND guard=expression)? THEN
      ( UPDATE SET assignments | DELETE | INSERT ('(' qualifiedName (',' qualifiedName)* ')')? VALUES row
      | (UPDATE | INSERT) ALL BY NAME
      )
    ;

// Queries

query : with? queryTerm queryRest ;

// A query that does not start with a parenthesis, so that one token tells it from an expression or a join.
bareQuery : (with queryTerm | select) queryRest ;

queryRest : (setOperator queryTerm)* orderBy? limit? ;
queryTerm : select | values | '(' query ')' ;
setOperator : kind=(UNION | INTERSECT | EXCEPT | MINUS) (ALL | DISTINCT)? (BY NAME)? ;
with : WITH RECURSIVE? commonTable (',' commonTable)* ;
commonTable : identifier names? AS ('(' query ')' | MODEL objectName (VERSION anyName)?) ;
locking : FOR UPDATE (NOWAIT | WAIT NUMBER)? ;
values : VALUES row (',' row)* ;
row : '(' expressions ')' ;
orderBy : ORDER BY sortKey (',' sortKey)* ;
sortKey : (expression | ALL) direction=(ASC | DESC)? (NULLS nulls=(FIRST | LAST))? ;

limit
    : LIMIT count=primary (OFFSET skip=primary)?
    | OFFSET skip=primary (ROW | ROWS)? (FETCH (FIRST | NEXT)? count=primary (ROW | ROWS)? ONLY?)?
    | FETCH (FIRST | NEXT)? count=primary (ROW | ROWS)? ONLY?
    ;

select
    : SELECT (ALL | DISTINCT)? (TOP NUMBER)? item (',' item)* ','? variables?
      from? hierarchy* (where hierarchy*)? groupBy? having? qualify?
    ;

variables : INTO ':'? identifier (',' ':'? identifier)* ;
item : star | expression (AS anyName | plainName)? ;

star
    : (identifier '.' '.'?)* '*' (ILIKE STRING)? (EXCLUDE (names | identifier))?
      (REPLACE '(' replacements+=renaming (',' replacements+=renaming)* ')')?
      (RENAME (renames+=renaming | '(' renames+=renaming (',' renames+=renaming)* ')'))?
    ;

renaming : expression AS identifier ;
from : FROM joins ;
where : WHERE expression ;
hierarchy : (START WITH | CONNECT BY) expressions ;
groupBy : GROUP BY (ALL | groupKey (',' groupKey)*) ;
groupKey : GROUPING SETS '(' expressions ')' | expression ;
having : HAVING expression ;
qualify : QUALIFY expression ;

joins : source join* ;

join
    : (',' | NATURAL? (kind=(INNER | CROSS | ASOF) | kind=(LEFT | RIGHT | FULL) OUTER?)? DIRECTED? JOIN) source
      (MATCH_CONDITION '(' match=expression ')')?
      ((ON on=expression | USING '(' qualifiedName (',' qualifiedName)* ')') readOrder? outerOn*)?
    ;

// The second ON of: a JOIN b JOIN c ON ... ON ...
outerOn : ON expression ;

readOrder : (FIRST | LAST) '(' identifier ')' ;

// A quoted stage cannot be the first source in parentheses. If it could, each row of FROM VALUES ('a'), ('b') might
// start a join, and SLL would read to the end of the list at every comma.
source : unquotedSource | STRING group? alias? reshaping* ;

unquotedSource
    : LATERAL?
      ( TABLE '(' (STRING | VARIABLE | bind | reference) ')'
      | '(' (bareQuery | unquotedSource join* queryRest) ')'
      | values
      | STAGE group?
      | SEMANTIC_VIEW group
      | objectName call?
      )
      (point | changes)* alias? reshaping*
    ;

point : kind=(AT | BEFORE) '(' identifier '=>' expression ')' ;
changes : CHANGES group (point (END group)?)? ;
alias : (AS identifier | plainName) names? ;

reshaping
    : ( pivot
      | unpivot
      | MATCH_RECOGNIZE group
      | RESAMPLE '(' USING (group | ~('(' | ')'))+ ')'
      | sample
      ) alias?
    ;

sample : (SAMPLE | TABLESAMPLE) (WORD | ROW)? '(' size=primary ROWS? ')' (WORD '(' seed=primary ')')? ;

pivot
    : PIVOT '(' aggregate=item FOR qualifiedName IN '(' (ANY orderBy? | bareQuery | chosen+=item (',' chosen+=item)*) ')'
      (DEFAULT ON NULL '(' fallback=expression ')')? ')'
    ;

unpivot
    : UNPIVOT ((INCLUDE | EXCLUDE) NULLS)? '(' identifier FOR identifier IN '(' item (',' item)* ')' ')'
    ;

// Expressions

expressions : expression (',' expression)* ;
expression : condition ((AND | OR) condition)* ;
condition : NOT* value predicate* ;

predicate
    : op=('=' | NOT_EQUALS | '<' | '<=' | '>' | '>=') (quantifier=(ALL | ANY | SOME) parenthesized | right=value)
    | op=IS NOT? (tested=(NULL | TRUE | FALSE) | DISTINCT FROM right=value)
    | NOT?
      ( op=BETWEEN right=value AND high=value
      | op=(IN | RLIKE | REGEXP) right=value
      | op=(LIKE | ILIKE) quantifier=(ANY | ALL)? right=value (ESCAPE escape=primary)?
      )
    ;

value : operand (('*' | '/' | '%' | '+' | '-' | '||') operand)* ;
operand : ('+' | '-' | '**' | PRIOR | CONNECT_BY_ROOT)* primary suffix* ;
suffix : '::' dataType | (':' | '.') anyName | '[' expression ']' | COLLATE STRING | '(+)' ;

primary
    : (NULL | TRUE | FALSE | NUMBER | STRING | BINARY | VARIABLE)                               # literal
    | INTERVAL amount=(STRING | NUMBER) (TIME_UNIT digits? (TO TIME_UNIT digits?)?)?            # interval
    | WORD STRING                                                                               # typedLiteral
    | parenthesized                                                                             # bracketed
    | CASE subject=expression? when+ (ELSE otherwise=expression)? END                           # caseWhen
    | (CAST | TRY_CAST) '(' expression AS dataType ((RENAME | ADD) FIELDS)? ')'                 # cast
    | EXISTS parenthesized                                                                      # exists
    | '[' expressions? ']'                                                                      # array
    | '{' (star | STRING ':' expression (',' STRING ':' expression)*)? '}'                      # object
    | (LIKE | ILIKE | RLIKE | REGEXP | INSERT) call                                             # keywordCall
    | bind                                                                                      # bindVariable
    | TABLE group                                                                               # tableReference
    | reference                                                                                 # named
    ;

bind : '?' | ':' (identifier | NUMBER) ;
parenthesized : '(' (bareQuery | expression ((',' expression)+ | queryRest))? ')' ;
when : WHEN expression THEN expression ;

// The first of two calls is the name in IDENTIFIER('f')(x).
reference : qualifiedName (call call?)? ('!' method=identifier call)? ;

// A whole query can only be the last argument. If a comma could follow it, SLL would read each item of every list twice.
call
    : '(' (ALL | DISTINCT)?
      (bareQuery | argument (',' argument)* (',' bareQuery | (FROM extracted=expression)? nullTreatment?))? ')'
      (WITHIN GROUP '(' orderBy ')')? ((FROM (FIRST | LAST))? nullTreatment? OVER window)?
    ;

argument
    : star | '(' star ')' | lookup
    | (identifier '=>')? STAGE | identifier '=>' TYPE dataType
    | (identifier '=>' | parameters '->')? expression
    ;

lookup : SELECT item from where ;
parameters : identifier dataType? | '(' identifier dataType? (',' identifier dataType?)* ')' ;
nullTreatment : (IGNORE | RESPECT) NULLS ;
window : '(' (PARTITION BY expressions)? orderBy? frame? ')' ;
frame : (ROWS | RANGE) (BETWEEN bound AND bound | bound) ;
bound : CURRENT ROW | (UNBOUNDED | primary) (PRECEDING | FOLLOWING) ;

dataType
    : WORD (PRECISION | VARYING)? ('(' typeArgument (',' typeArgument)* ')')? ((WITH LOCAL? | WITHOUT) WORD ZONE)?
    | INTERVAL TIME_UNIT digits? (TO TIME_UNIT digits?)?
    ;

digits : '(' NUMBER (',' NUMBER)? ')' ;
typeArgument : NUMBER | identifier? dataType (NOT NULL)? ;

// Names

objectName : IDENTIFIER '(' (STRING | VARIABLE | identifier) ')' | VARIABLE | identifier ('.' '.'? anyName)* ;
qualifiedName : identifier ('.' '.'? anyName)* ;
names : '(' identifier (',' identifier)* ')' ;
anyName : identifier | reserved ;

// The words after softKeyword are names too, but start a clause where an alias without AS could stand.
identifier
    : WORD | QUOTED_NAME | softKeyword
    | ASOF | CROSS | EXCEPT | FETCH | FULL | INNER | LEFT | LIMIT | MATCH_CONDITION | MATCH_RECOGNIZE | NATURAL | OFFSET
    | PIVOT | RIGHT | UNPIVOT
    ;

plainName : WORD | QUOTED_NAME | softKeyword ;

softKeyword
    : TIME_UNIT
    | ACCESS | ADD | AFTER | AGGREGATION | ALWAYS | APPLICATION | ASC | AT | AUTOINCREMENT | BACKFILL | BEFORE | CALLED
    | CASCADE | CHANGES | CLONE | CLUSTER | COLLATE | COMMENT | CONTACT | COPY | DATA | DEFAULT | DESC | DIRECTED | END
    | ENTITY | ESCAPE | EXCLUDE | EXECUTE | EXPIRATION | FIELDS | FIRST | FOREIGN | FROZEN | FUNCTION | FUTURE
    | GENERATED | GRANT | GRANTS | GROUPING | HISTORY | IDENTIFIER | IDENTITY | IF | IGNORE | IMMUTABLE | INCLUDE
    | INPUT | INTERVAL | KEY | LANGUAGE | LAST | LIFECYCLE | LINEAR | LOCAL | MASKING | MATCHED | MEMOIZABLE | MERGE
    | METRIC | MODEL | MODIFY | NAME | NEXT | NOORDER | NOWAIT | NULLS | OF | ONLY | OPTION | OUTER | OVER | OVERWRITE
    | PARTITION | POLICY | PRECEDING | PRECISION | PRIMARY | PROJECTION | RANGE | RECURSIVE | REFERENCES | REFRESH
    | REMOVE | RENAME | REPLACE | REQUIRE | RESAMPLE | RESET | RESPECT | RESTRICT | RETURNS | REVOKE | ROLE | ROLES
    | SECONDARY | SEMANTIC_VIEW | SETS | SHARE | STARTED | STARTS | STORAGE | STRICT | SUSPENDED | SWAP | TAG | TAGS
    | TERSE | TOP | TRANSACTION | TYPE | UNBOUNDED | UNSET | UNTIL | USE | USER | VARYING | VERSION | VOLATILE | WAIT
    | WITHIN | WITHOUT | WORK | ZONE
    ;

reserved
    : ALL | ALTER | AND | ANY | AS | BETWEEN | BY | CASE | CAST | CHECK | COLUMN | CONNECT | CONNECT_BY_ROOT | CONSTRAINT | CREATE | CURRENT
    | DELETE | DISTINCT | DROP | ELSE | EXISTS | FALSE | FOLLOWING | FOR | FROM | GROUP | HAVING | ILIKE | IN | INCREMENT
    | INSERT | INTERSECT | INTO | IS | JOIN | LATERAL | LIKE | MINUS | NOT | NULL | ON | OR | ORDER | QUALIFY | REGEXP
    | RLIKE | ROW | ROWS | SAMPLE | SELECT | SET | SOME | START | TABLE | TABLESAMPLE | THEN | TO | TRUE | TRY_CAST | UNION
    | UNIQUE | UPDATE | USING | VALUES | WHEN | WHERE | WITH
    ;
