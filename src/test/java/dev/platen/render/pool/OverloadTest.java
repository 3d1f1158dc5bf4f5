package dev.platen.render.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.platen.render.Renderer;
import dev.platen.site.ArmedGenerationHolder;
import dev.platen.testing.ConcurrentRunner;
import dev.platen.testing.RunningPlaten;
import dev.platen.testing.TestResponse;
import dev.platen.testing.TestSite;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.test.util.ReflectionTestUtils;

/** Saturates a pool of one renderer. The wait is an hour and the pool's clock is fake, so nothing depends on timing. */
@ExtendWith(OutputCaptureExtension.class)
class OverloadTest {

    private static final int QUEUED_REQUEST_COUNT = 20;

    @AutoClose
    static final TestSite site =
            TestSite.createMinimal().addPage("fresh", "", TestSite.createPrintingStylesheet("", "current-dateTime()"));

    @AutoClose
    static final RunningPlaten platen = RunningPlaten.start(site, "platen.renderers.max=1", "platen.renderers.wait=1h");

    private static final AtomicLong nanoTime = new AtomicLong();
    private static List<TestResponse> queuedResponses = List.of();
    private static List<TestResponse> shedResponses = List.of();
    private static String cachedPage = "";
    private static int readinessStatus;
    private static String logOutput = "";

    @BeforeAll
    static void overloadPool(CapturedOutput log) throws Exception {
        platen.getPage("/");
        RendererPool pool = platen.getBean(RendererPool.class);
        ReflectionTestUtils.setField(
                pool,
                "admissionController",
                new AdmissionController(Duration.ofHours(1), RequestThreadPoolStats.UNBOUNDED, nanoTime::get));
        Renderer borrowed =
                pool.borrow(platen.getBean(ArmedGenerationHolder.class).getGeneration());
        FutureTask<List<TestResponse>> queued = new FutureTask<>(
                () -> ConcurrentRunner.runConcurrently(QUEUED_REQUEST_COUNT, () -> platen.get("/fresh")));
        try {
            new Thread(queued).start();
            await().until(() -> pool.getWaitingCount() == QUEUED_REQUEST_COUNT);
            nanoTime.addAndGet(Duration.ofHours(1).toNanos());
            shedResponses = ConcurrentRunner.runConcurrently(3 * QUEUED_REQUEST_COUNT, () -> platen.get("/fresh"));
            cachedPage = platen.getPage("/");
            readinessStatus = platen.getActuator("health/readiness").getStatus();
        } finally {
            pool.release(borrowed);
        }
        queuedResponses = queued.get();
        logOutput = log.getOut();
    }

    @Test
    void shedsNewRequestsWith503() {
        assertThat(shedResponses).hasSize(3 * QUEUED_REQUEST_COUNT).allSatisfy(response -> {
            assertThat(response.getStatus()).isEqualTo(503);
            assertThat(response.getHeader("Retry-After")).isEqualTo("1");
        });
    }

    @Test
    void servesQueuedRequests() {
        assertThat(queuedResponses).hasSize(QUEUED_REQUEST_COUNT).allSatisfy(TestResponse::assertOk);
    }

    @Test
    void servesCachedPages() {
        assertThat(cachedPage).isEqualTo("home");
    }

    @Test
    void staysReady() {
        assertThat(readinessStatus).isEqualTo(200);
    }

    @Test
    void logsOverloadOnce() {
        assertThat(logOutput).containsOnlyOnce("the renderers are overloaded (active=1, max=1");
    }
}
