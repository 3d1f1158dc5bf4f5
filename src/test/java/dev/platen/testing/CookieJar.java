package dev.platen.testing;

import java.net.HttpCookie;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** One client's cookies, sent with each request and updated from each response. Thread-safe. */
public final class CookieJar {

    private final Map<String, String> cookies = new ConcurrentHashMap<>();

    /** Returns an independent copy of the current cookies. */
    public CookieJar copy() {
        CookieJar copy = new CookieJar();
        copy.cookies.putAll(cookies);
        return copy;
    }

    /** As {@link PlatenClient#send}. */
    public TestResponse send(String method, String url, String body, String... headers) {
        StringJoiner cookieHeader = new StringJoiner("; ");
        cookies.forEach((name, value) -> cookieHeader.add(name + "=" + value));
        Stream<String> cookie = cookieHeader.length() == 0 ? Stream.of() : Stream.of("Cookie", cookieHeader.toString());
        TestResponse response = PlatenClient.send(
                method, url, body, Stream.concat(cookie, Stream.of(headers)).toArray(String[]::new));
        for (String header : response.response().headers().allValues("Set-Cookie")) {
            HttpCookie.parse(header).forEach(received -> cookies.put(received.getName(), received.getValue()));
        }
        return response;
    }
}
