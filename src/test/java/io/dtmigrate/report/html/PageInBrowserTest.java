package io.dtmigrate.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.Projects;
import io.dtmigrate.api.Severity;
import io.dtmigrate.api.Status;
import io.dtmigrate.report.Project;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class PageInBrowserTest extends OpenPage {
    @Test
    void theTopSaysWhatIsDoneAndWhatIsLeft() throws IOException {
        open(Project.shop(), "");
        assertThat(texts("h1")).containsExactly("3 of 7 dynamic tables ready to deploy");
        assertThat(texts("#work summary .blocks")).containsExactly("blocks 3 tables", "blocks 1 table");
        assertThat(texts("#sources a")).containsExactly("raw.notes", "raw.orders");
        openFirstCause();
        find("#work .where a").click();
        await("#statement h3", "S.MOOD");
        assertThat(texts("#statement .row:has(+ .remarks) .code"))
                .containsExactly("AS SELECT id, IFF(paid, 1, 0) AS paid");
    }

    @Test
    void eachAssumptionListsItsTables() throws IOException {
        String sql = "CREATE TABLE s.t (s VARCHAR);"
                + Projects.dynamic("s.a", "1 hour", "SELECT TO_DATE(s) AS d, UPPER(s) AS u FROM s.t");
        open(Projects.translate(sql, "assume", "iso-dates").result(), "");
        assertThat(texts("#assumed summary .badge")).containsExactly("iso-dates");
        assertThat(find("#assumed .aside").getText()).contains("would shorten 1 expression");
        find("#assumed summary").click();
        find("#assumed a").click();
        await("#table h3", "S.A");
        assertThat(texts("#table dd")).contains("iso-dates");
    }

    @Test
    void selectingATableShowsItsUpstreamAndDownstream() throws IOException {
        open(Project.shop(), "");
        node("S.GOLD").click();
        assertThat(texts(".node:not(.faded) .bare")).containsExactlyInAnyOrder("ORDERS", "CLEAN", "GOLD", "RISKY");
        assertThat(texts(".edge.upstream")).hasSize(2);
        assertThat(texts(".edge.downstream")).hasSize(1);
        assertThat(texts(".node .late")).containsExactly("lag 10m \u00b7 worst 15m");
        assertThat(texts("#table dd")).contains("15m, past its lag", "CLEAN 5m \u2192 GOLD 10m");
        find("#view-near").click();
        assertThat(texts(".node .bare")).containsExactly("ORDERS", "CLEAN", "GOLD", "RISKY");
    }

    @Test
    void theKeyboardReachesTablesAndStatements() throws IOException {
        open(Project.shop(), "#table=S.RISKY");
        press(Keys.ARROW_LEFT, Keys.ARROW_LEFT, Keys.ENTER);
        assertThat(texts("#table h3")).containsExactly("S.CLEAN");
        press(Keys.ESCAPE);
        assertThat(texts(".faded")).isEmpty();
        press("/", "waits");
        await("#found-count", "2 of 8 statements");
        press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.ARROW_DOWN);
        assertThat(texts("#statement h3")).containsExactly("S.WEEKLY");
    }

    @Test
    void searchAndFiltersNarrowTheStatements() throws IOException {
        open(Project.shop(), "");
        find("#status-filter [value=review]").click();
        assertThat(texts(".entry .title")).containsExactly("RISKY", "DAILY", "WEEKLY");
        find("#code-filter [value=DT125]").click();
        assertThat(texts(".entry .title")).containsExactly("DAILY", "WEEKLY");
        find("#search").sendKeys("iff( s.mood");
        await("#found-count", "1 of 8 statements");
        find("#search").sendKeys("x");
        await("#statement p", "No statement matches.");
        find("#late-filter").click();
        assertThat(texts("#name-list td.name")).containsExactly("s.gold");
    }

    @Test
    void changesAreMarkedAndLinesStayLevel() throws IOException {
        open(Project.shop(), "#statement=3");
        assertThat(texts("del")).containsExactly("TARGET_LAG =", "hour", "IFF");
        assertThat(texts("ins")).containsExactly("REFRESH INTERVAL", "HOUR", "VCLUSTER default", "IF");
        assertThat(texts(".gutter")).containsExactly("8", "9", "", "10", "11");
    }

    @Test
    void aStatementAddedBeforeStandsOnItsOwnRow() throws IOException {
        String output = "CREATE SCHEMA s;\nCREATE TABLE s.t (a BIGINT);";
        open(new Project().statement("create_table", "T", Status.EXACT, "CREATE TABLE t (a INT);", output), "");
        assertThat(texts("ins")).containsExactly("CREATE SCHEMA s;", "s.", "BIGINT");
        assertThat(texts(".gutter")).containsExactly("", "1");
    }

    @Test
    void aLongStatementOpensAtItsError() throws IOException {
        open(
                new Project()
                        .statement("select", null, Status.MANUAL, "SELECT" + "\n  a,".repeat(600), "")
                        .remark("DT901", Severity.ERROR, 550, "far down"),
                "#statement=1");
        assertThat(browser.executeScript("""
                const {x, y} = document.querySelector('.remark p').getBoundingClientRect();
                return document.elementFromPoint(x + 2, y + 8).textContent;""")).isEqualTo("error DT901");
    }

    @Test
    void theComparisonFindsALongestCommonSubsequence() throws IOException {
        open(new Project(), "");
        assertThat(browser.executeScript("""
                let seed = 1;
                const next = bound => (seed = seed * 16807 % 2147483647) % bound;
                const word = () => Array.from({length: next(12)}, () => next(3));
                return Array.from({length: 2000}, () => [word(), word()]).filter(([a, b]) => {
                  const best = [0, ...a].map(() => [0, ...b].map(() => 0));
                  a.forEach((x, i) => b.forEach((y, j) => {
                    best[i + 1][j + 1] = x === y ? best[i][j] + 1 : Math.max(best[i][j + 1], best[i + 1][j]);
                  }));
                  const pairs = commonPairs(a, b);
                  return pairs.length !== best[a.length][b.length] || pairs.some(([i, j], at) =>
                    !(i in a) || a[i] !== b[j] || (at > 0 && (i <= pairs[at - 1][0] || j <= pairs[at - 1][1])));
                });""")).isEqualTo(List.of());
    }

    @Test
    void markupStaysTextAndACycleIsDrawn() throws IOException {
        String name = "\"<img src=x>&amp;\"";
        open(
                new Project()
                        .table(name, Status.REVIEW, List.of(), "B")
                        .remark("DT901", Severity.WARNING, 0, "</script><b>\u202e")
                        .table("B", Status.MANUAL, List.of(), name, "B"),
                "");
        find("#name-list a").click();
        await("#table h3", name);
        assertThat(texts("img, .remark b + b")).isEmpty();
        openFirstCause();
        assertThat(texts("#work .message")).containsExactly("</script><b>\ufffd");
        assertThat(texts(".edge")).hasSize(3);
    }

    @Test
    void aLargeProjectDrawsTheSelectedTablesNeighbourhood() throws IOException {
        Project large = new Project().external("T0");
        for (int table = 1; table <= 10_000; table++) {
            large.table("T" + table, Status.EXACT, List.of(), "T" + (table - 1) / 10);
        }
        open(large, "");
        find("#find-table").sendKeys("t500", Keys.ENTER);
        assertThat(texts(".node .bare"))
                .startsWith("T4", "T49", "T500", "T5001")
                .hasSize(9);
        assertThat(texts(".rest")).containsExactly("and 4 more");
        find("#table .heading a").click();
        await("#statement h3", "T500");
        assertThat(texts(".entry")).hasSize(200);
    }

    @Test
    void theChosenThemeIsKept() throws IOException {
        open(new Project(), "");
        String before = find("body").getCssValue("background-color");
        find("#theme").click();
        browser.navigate().refresh();
        assertThat(find("body").getCssValue("background-color")).isNotEqualTo(before);
    }
}
