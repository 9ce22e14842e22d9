package io.dtmigrate.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.dtmigrate.api.Translation;
import io.dtmigrate.report.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** Opens report.html in a browser, for the tests that extend it. */
@Tag("engine")
abstract class OpenPage {
    static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrowser() {
        browser = Browser.startOrSkip();
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    /** The page's policy forbids every request, so an attempt would show here too. */
    @AfterEach
    void theConsoleIsEmpty() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    void open(Project project, String link) throws IOException {
        open(project.build(), link);
    }

    void open(Translation translation, String link) throws IOException {
        Path page = Files.writeString(Files.createTempFile(folder, "report", ".html"), HtmlReport.render(translation));
        browser.get(page.toUri() + link);
    }

    static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    /** WebDriver would scroll it under the header, which then takes the click. */
    static void openFirstCause() {
        browser.executeScript("scrollTo(0, 0)");
        find("#work summary").click();
    }

    static WebElement node(String name) {
        return find(".node[aria-label^='" + name + ",']");
    }

    static void press(CharSequence... keys) {
        for (CharSequence key : keys) {
            browser.switchTo().activeElement().sendKeys(key);
        }
    }

    @SuppressWarnings("unchecked")
    static List<String> texts(String selector) {
        return (List<String>) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(element => element.textContent)", selector);
    }

    /** Links and typing take effect a moment later. The browser's time limit for scripts ends the wait. */
    static void await(String selector, String text) {
        browser.executeAsyncScript("""
                const [selector, text, done] = arguments;
                const look = () => document.querySelector(selector)?.textContent === text ? done() : setTimeout(look, 20);
                look();""", selector, text);
    }
}
