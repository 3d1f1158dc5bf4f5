package dev.platen.accounts.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReturnPathTest {

    @ParameterizedTest
    @ValueSource(strings = {"/", "/a/b.htmx", "/notes/%C3%A9?a=1&next=//b/../c", "/.well-known/x"})
    void acceptsLocalPath(String path) {
        assertThat(ReturnPath.isSafe(path)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a",
                "https://example.org/",
                "//example.org",
                "/\\example.org",
                "/\t/example.org",
                "/a\r\nSet-Cookie: x",
                "/../other",
                "/a/%2E%2e/..",
                "/.//example.org"
            })
    void rejectsPathThatMayLeaveSite(String path) {
        assertThat(ReturnPath.isSafe(path)).isFalse();
    }
}
