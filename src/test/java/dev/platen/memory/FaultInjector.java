package dev.platen.memory;

import dev.platen.refresh.RefreshListener;
import dev.platen.site.GenerationCandidate;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;

/** A bean that {@code spring.main.sources} adds to the process under test. */
public class FaultInjector implements Filter, RefreshListener {

    static final String FAILING_FILE = "xsl/throw-error.xsl";
    static final String ERROR_MESSAGE = "injected refresh error";
    static final String LEAK_PARAMETER = "leak-heap";

    private static volatile Object[] leakedObjects = {};

    @Override
    public void validate(GenerationCandidate candidate) {
        if (candidate.getGeneration().files().getVersion(FAILING_FILE) != null) {
            throw new OutOfMemoryError(ERROR_MESSAGE);
        }
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request.getParameter(LEAK_PARAMETER) != null) {
            LockSupport.parkNanos(1); // Links the call while that can still allocate.
            new Thread(FaultInjector::leakHeap).start();
        }
        chain.doFilter(request, response);
    }

    /** Catches its own errors, so the thread that ends the process is another one. */
    private static void leakHeap() {
        for (int chunkBytes = 1 << 20; !FatalErrorHandler.isHalting(); ) {
            try {
                leakedObjects = new Object[] {leakedObjects, new byte[chunkBytes]};
            } catch (OutOfMemoryError e) {
                if (chunkBytes == 0) {
                    LockSupport.parkNanos(100_000_000);
                }
                chunkBytes /= 1024;
            }
        }
    }
}
