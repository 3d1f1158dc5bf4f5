package dev.platen.testing;

import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The Chromium found on the PATH, headless. */
public final class Chromium {

    private Chromium() {}

    /** Starts a browser that the caller must {@code quit}, or skips the test if there is none. */
    public static ChromeDriver start() {
        return start(new ChromeOptions());
    }

    public static ChromeDriver start(ChromeOptions options) {
        options.setBinary(Tools.requireProgram("chromium", "chromium-browser", "google-chrome")
                .toFile());
        options.addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--lang=en",
                "--window-size=1280,900");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Tools.requireProgram("chromedriver").toFile())
                .build();
        return new ChromeDriver(service, options);
    }
}
