package io.dtmigrate.rewrite.nested;

import io.dtmigrate.analysis.Type;
import io.dtmigrate.ast.Call;
import io.dtmigrate.ast.Expr;
import io.dtmigrate.ast.From;
import io.dtmigrate.ast.Query;
import io.dtmigrate.ast.Relation;
import io.dtmigrate.ast.Select;
import io.dtmigrate.rewrite.Rulebook;
import io.dtmigrate.rewrite.table.BoundArguments;
import io.dtmigrate.rewrite.table.Implementations;

/** Semi-structured data and table functions. */
public final class NestedRules {
    private NestedRules() {}

    /** Registers the rules for JSON keys. They must come before those of windows and aggregates. */
    public static void registerKeys(Rulebook rules) {
        rules.add(Call.class, StructuredValues::call);
        rules.add(Expr.Binary.class, StructuredValues::compare);
        rules.add(Expr.Cast.class, StructuredCasts::lower);
        rules.add(Call.class, JsonComparison::call);
        rules.add(Expr.Binary.class, JsonComparison::compare);
        rules.add(Expr.In.class, JsonComparison::in);
        rules.add(Select.class, KeyedSorting::checkUsing);
        rules.add(From.class, TableCalls::checkOrder);
    }

    public static void register(Rulebook rules, Implementations java) {
        rules.reshape(new JsonValueLists());
        rules.reshape(new TableCalls());
        rules.reshape(Flattening.PASS);
        // Each run handles one join that follows a lateral view, so two runs handle two.
        rules.reshape(new LateralViews());
        rules.reshape(new LateralViews());
        rules.reshape(Query.SetOperation.class, new KeyedUnions());
        rules.reshape(new KeyedGrouping.Distinct());
        rules.reshape(new KeyedGrouping());
        rules.reshape(Query.class, new KeyedSorting());

        JsonLimits.register(rules);
        rules.add(Expr.Path.class, PathAccess::lower);
        rules.add(Relation.TableCall.class, TableCalls::lower);
        rules.add(Expr.Binary.class, NumericElements::divide);
        rules.add(Expr.Cast.class, NumericElements::cast);
        rules.add(Call.class, NumericElements::call);
        StructuredValues.register(java);
        registerVariants(java);
        registerArrays(java);
        registerTypes(java);
    }

    private static void registerVariants(Implementations java) {
        java.rule("JsonConstant", call -> ParseJson.constant(call, false));
        java.rule("SortedJsonConstant", call -> ParseJson.constant(call, true));
        java.rule("ParseJson", ParseJson::computed);
        java.rule("Values", PathAccess::values);
        java.rule("Get", PathAccess::get);
        java.rule("GetPath", PathAccess::getPath);
        java.rule("TextAtPath", call -> PathAccess.read(call, "_EXTRACT_TEXT"));
        java.rule("DoubleAtPath", call -> PathAccess.read(call, "_EXTRACT_DOUBLE"));
        java.rule("BigintAtPath", call -> PathAccess.read(call, "_EXTRACT_BIGINT"));
        java.rule("KeyOfJson", JsonComparison::keyOfJson);
        java.rule("ListToJson", Variants::listToJson);
        java.rule("DecimalToJson", Variants::decimalToJson);
        java.rule("KnownTypeName", Variants::knownTypeName);
        java.rule("KnownKind", Variants::knownKind);
        java.rule("KnownValue", Variants::knownValue);
        java.rule("Object", call -> ObjectCalls.construct(call, false));
        java.rule("SortedObject", call -> ObjectCalls.construct(call, true));
        java.rule("ObjectOfEntries", ObjectCalls::ofEntries);
        java.rule("WithoutKeys", ObjectCalls::withoutKeys);
        java.rule("Pick", ObjectCalls::pick);
        java.rule("PickListed", ObjectCalls::pickListed);
        java.rule("ArraysToObject", ObjectCalls::fromArrays);
    }

    private static void registerArrays(Implementations java) {
        java.rule("ToArray", Variants::toArray);
        java.rule("OverLists", ArrayCalls::overLists);
        java.rule("AsList", ArrayCalls::asList);
        java.rule("Construct", ArrayCalls::construct);
        java.rule(
                "ElementsOf",
                call -> call.cx()
                        .lower(ListCalls.elementsOf(call.get("a"), call.cx().analysis())));
        java.rule("Size", ListCalls::size);
        java.rule("Join", ListCalls::join);
        java.rule("OneBased", ListCalls::oneBased);
        java.rule("Slice", ListCalls::slice);
        java.rule("Sort", ListCalls::sort);
        java.rule("Zip", ListCalls::zip);
        java.rule("SplitByPattern", ListCalls::splitByPattern);
        java.rule("Tokens", ListCalls::tokens);
        java.rule("Reduce", Lambdas::reduce);
        java.rule("ReduceAlike", Lambdas::reduceAlike);
        java.rule("KeywordLambda", Lambdas::withKeyword);
        java.rule("CollectSorted", ArrayAggregates::sorted);
        java.rule("CollectWithKeys", ArrayAggregates::withKeys);
        java.rule("CollectByKey", ArrayAggregates::byKey);
        java.rule("CollectInOrder", ArrayAggregates::inOrder);
    }

    private static void registerTypes(Implementations java) {
        java.result("ArrayCall", ArrayCalls::type);
        java.result("ToArray", Variants::arrayType);
        java.result("AsDecimal", Variants::decimalType);
        java.result("KnownValue", call -> Variants.asked(call.call().name().key()));
        java.result("Reduce", Lambdas::reduced);
        java.result("When", call -> call.type("x").orNull(true));
        java.result(
                "Element",
                call -> (call.type(0).isStructured()
                                ? call.type(0).at(call.call().arguments().get(1))
                                : element(call))
                        .orNull(true));
        java.result("Texts", call -> Type.listOf(Type.TEXT.orNull(false)));
        java.result("Integers", call -> Type.listOf(Type.BIGINT.orNull(false)));
        java.result("Elements", call -> Type.listOf(Type.VARIANT.orNull(false)));
        java.result("Defined", call -> Type.listOf(element(call).orNull(false)));
        java.result(
                "Collected", call -> Type.listOf(call.type("x").orNull(false)).orNull(false));
        java.result("Repeated", call -> Type.listOf(call.type("x")));
        java.result("Mapped", call -> Type.listOf(call.type("f")));
        java.result(
                "ElementsOf",
                call -> call.analysis()
                        .type(ListCalls.elementsOf(call.call().arguments().get(0), call.analysis())));
        java.result(
                "List",
                call -> Type.listOf(
                                Lists.shared(call.analysis().types(call.call().arguments())))
                        .orNull(false));
    }

    private static Type element(BoundArguments call) {
        Type element = call.type(0).element();
        return element == null ? Type.VARIANT : element;
    }
}
