package dev.platen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** An HTTP server on loopback, with a configurable handler for each path. It records the requests. */
public final class MockUpstream implements AutoCloseable {

    /** {@code target} is the raw path and query. */
    public record Request(String method, String target, Headers headers) {}

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    static {
        // The JDK's server writes headers and body separately, so each response would wait for a delayed ACK.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    public MockUpstream() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            requests.add(new Request(
                    exchange.getRequestMethod(), exchange.getRequestURI().toString(), exchange.getRequestHeaders()));
            handlers.getOrDefault(exchange.getRequestURI().getPath(), respondWith(404, "text/html", "<html/>"))
                    .handle(exchange);
        });
        server.start();
    }

    public String getHost() {
        return "localhost:" + server.getAddress().getPort();
    }

    public void setHandler(String path, HttpHandler handler) {
        handlers.put(path, handler);
    }

    public long countRequests(String path) {
        return getRequests(path).size();
    }

    /** Returns the requests whose target starts with {@code path}. */
    public List<Request> getRequests(String path) {
        return requests.stream()
                .filter(request -> request.target().startsWith(path))
                .toList();
    }

    /** Returns the target of each request, then the two headers that may contain secrets. */
    public List<String> describeRequests() {
        return requests.stream()
                .map(request -> request.target() + " " + request.headers().getFirst("Api-Key") + " "
                        + request.headers().getFirst("Authorization"))
                .toList();
    }

    public void clearRequests() {
        requests.clear();
    }

    public String getUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** {@code headers} alternates names and values. */
    public void addXml(String path, String xml, String... headers) {
        setHandler(path, exchange -> sendResponse(exchange, 200, xml, headers));
    }

    /** Adds {@code NAME.xml}, which names {@code NAME.xsl}, which prints {@code xpath}. */
    public void addStyledXml(String name, String xml, String xpath, String... stylesheetHeaders) {
        addXml(name + ".xml", TestSite.createStyledDocument(name + ".xsl", xml));
        addXml(name + ".xsl", createStylesheet("", xpath), stylesheetHeaders);
    }

    public static String createStylesheet(String declarations, String xpath) {
        return createModule(declarations + "<xsl:output method='text'/><xsl:template match='/'><xsl:value-of select=\""
                + xpath + "\"/></xsl:template>");
    }

    public static String createModule(String declarations) {
        return "<xsl:stylesheet version='1.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>" + declarations
                + "</xsl:stylesheet>";
    }

    /** Returns the request headers of a browser's navigation, followed by {@code headers}. */
    public static String[] createNavigationHeaders(String... headers) {
        return Stream.concat(Stream.of("Accept", "text/html", "Sec-Fetch-Mode", "navigate"), Stream.of(headers))
                .toArray(String[]::new);
    }

    public static void sendResponse(HttpExchange exchange, int status, String body, String... headers)
            throws IOException {
        sendResponse(exchange, status, body.getBytes(UTF_8), headers);
    }

    /** The media type is {@code text/xml} unless {@code headers} has one. */
    public static void sendResponse(HttpExchange exchange, int status, byte[] body, String... headers)
            throws IOException {
        for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
        }
        if (!exchange.getResponseHeaders().containsKey("Content-Type")) {
            exchange.getResponseHeaders().add("Content-Type", "text/xml");
        }
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    /** Blocks a handler until {@code latch} opens or the server is closed. */
    public static void awaitLatch(CountDownLatch latch) throws IOException {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    public static HttpHandler respondWithXml(String body) {
        return respondWith(200, "application/xml", body);
    }

    public static HttpHandler respondWith(int status, String type, String body) {
        return respondWith(status, type, body.getBytes(UTF_8));
    }

    public static HttpHandler respondWith(int status, String type, byte[] body) {
        return exchange -> sendResponse(exchange, status, body, "Content-Type", type);
    }

    public static HttpHandler redirectTo(String location) {
        return withHeader("Location", location, respondWith(302, "application/xml", "<moved/>"));
    }

    public static HttpHandler withHeader(String name, String value, HttpHandler handler) {
        return exchange -> {
            exchange.getResponseHeaders().add(name, value);
            handler.handle(exchange);
        };
    }

    /** Delays each response until {@code gate} completes. */
    public static HttpHandler respondAfter(CompletableFuture<?> gate, HttpHandler handler) {
        return exchange -> {
            gate.join();
            handler.handle(exchange);
        };
    }

    /** Sends an endless body, until the client closes the connection. */
    public static HttpHandler respondEndlessly(int chunkSize, Duration interval) {
        return exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (!Thread.currentThread().isInterrupted()) {
                exchange.getResponseBody().write(" ".repeat(chunkSize).getBytes(UTF_8));
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(interval.toNanos());
            }
        };
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
