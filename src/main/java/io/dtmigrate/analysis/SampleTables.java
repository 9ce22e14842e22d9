package io.dtmigrate.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of Snowflake's TPC-H sample tables, from the benchmark's schema. */
public final class SampleTables {
    /** A prefix, then each column with a letter for its type: key, money, date or text. */
    private static final Map<String, String> TPCH = Map.of(
            "CUSTOMER", "C CUSTKEY:k NAME:t ADDRESS:t NATIONKEY:k PHONE:t ACCTBAL:m MKTSEGMENT:t COMMENT:t",
            "LINEITEM",
                    "L ORDERKEY:k PARTKEY:k SUPPKEY:k LINENUMBER:k QUANTITY:m EXTENDEDPRICE:m DISCOUNT:m TAX:m"
                            + " RETURNFLAG:t LINESTATUS:t SHIPDATE:d COMMITDATE:d RECEIPTDATE:d SHIPINSTRUCT:t"
                            + " SHIPMODE:t COMMENT:t",
            "NATION", "N NATIONKEY:k NAME:t REGIONKEY:k COMMENT:t",
            "ORDERS",
                    "O ORDERKEY:k CUSTKEY:k ORDERSTATUS:t TOTALPRICE:m ORDERDATE:d ORDERPRIORITY:t CLERK:t"
                            + " SHIPPRIORITY:k COMMENT:t",
            "PART", "P PARTKEY:k NAME:t MFGR:t BRAND:t TYPE:t SIZE:k CONTAINER:t RETAILPRICE:m COMMENT:t",
            "PARTSUPP", "PS PARTKEY:k SUPPKEY:k AVAILQTY:k SUPPLYCOST:m COMMENT:t",
            "REGION", "R REGIONKEY:k NAME:t COMMENT:t",
            "SUPPLIER", "S SUPPKEY:k NAME:t ADDRESS:t NATIONKEY:k PHONE:t ACCTBAL:m COMMENT:t");

    private SampleTables() {}

    public static @Nullable Columns tpch(String table) {
        String layout = TPCH.get(table);
        if (layout == null) {
            return null;
        }
        String[] words = layout.split(" ", -1);
        List<Field> fields = new ArrayList<>();
        for (int i = 1; i < words.length; i++) {
            Type type = switch (words[i].charAt(words[i].length() - 1)) {
                case 'k' -> Type.BIGINT;
                case 'm' -> Type.number(12, 2);
                case 'd' -> Type.DATE;
                default -> Type.TEXT;
            };
            fields.add(new Field(
                    words[0] + "_" + words[i].substring(0, words[i].length() - 2), type.orNull(false), true));
        }
        return Columns.of(fields);
    }
}
