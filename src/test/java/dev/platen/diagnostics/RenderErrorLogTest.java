package dev.platen.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RenderErrorLogTest {

    private final RenderErrorLog errorLog = new RenderErrorLog(Clock.systemUTC());

    @Test
    void evictsLocationThatFailedLeastRecently() {
        for (int line = 1; line <= 1_000; line++) {
            errorLog.recordError(new Diagnostic("xsl/many.xsl", line, 1, "many"), null, 1);
            errorLog.recordError(Diagnostic.inFile("xsl/often.xsl", "often"), "pages/" + line + ".xml", 1);
        }

        List<ErrorGroup> groups = errorLog.getErrorGroups();
        assertThat(groups).hasSize(RenderErrorLog.MAX_GROUPS);
        assertThat(groups.get(0).diagnostic().line()).isEqualTo(902);
        assertThat(groups.get(99).count()).isEqualTo(1_000);
        assertThat(groups.get(99).pages()).hasSize(ErrorGroup.MAX_PAGES).startsWith("pages/1000.xml");
    }

    @Test
    void endpointOmitsErrorsOlderThanOneDay() {
        errorLog.recordError(Diagnostic.inFile("xsl/a.xsl", "failed"), null, 1);

        assertThat(listErrorsAfter(Duration.ofHours(23))).hasSize(1);
        assertThat(listErrorsAfter(Duration.ofHours(25))).isEmpty();
    }

    private List<ErrorGroup> listErrorsAfter(Duration delay) {
        return new ErrorsEndpoint(List.of(errorLog), Clock.offset(Clock.systemUTC(), delay))
                .getErrors()
                .errors();
    }
}
