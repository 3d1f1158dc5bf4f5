package dev.platen.bench.transform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * Prints one line of case, processor and microseconds per transformation for each round. A processor that fails on a
 * case has no line for it.
 *
 * <p>Arguments: a file with one tab-separated line of name, stylesheet and document per case; the directory for the
 * results; the number of rounds; the milliseconds of a round; and those of the warm-up, per case and processor.
 */
public final class TransformBenchmark {

    private static final int WARMUP_PASSES = 3;

    private record Candidate(String caseName, String processor, PreparedCase preparedCase) {}

    private final List<Candidate> candidates = new ArrayList<>();

    private TransformBenchmark() {}

    public static void main(String[] args) throws Exception {
        TransformBenchmark benchmark = new TransformBenchmark();
        benchmark.prepareCases(Path.of(args[0]));
        for (int pass = 0; pass < WARMUP_PASSES; pass++) {
            for (Candidate candidate : benchmark.candidates) {
                measureMicroseconds(candidate, Long.parseLong(args[4]) / WARMUP_PASSES);
            }
        }
        for (int round = 0; round < Integer.parseInt(args[2]); round++) {
            for (Candidate candidate : benchmark.candidates) {
                double microseconds = measureMicroseconds(candidate, Long.parseLong(args[3]));
                System.out.println(candidate.caseName + "\t" + candidate.processor + "\t" + microseconds);
            }
        }
        // Written last, so that the checked result comes from the state that was measured.
        for (Candidate candidate : benchmark.candidates) {
            Path result = Path.of(args[1], candidate.caseName + "." + candidate.processor);
            Files.write(result, candidate.preparedCase.transform());
        }
    }

    private void prepareCases(Path caseList) throws IOException {
        PlatenProcessor platen = new PlatenProcessor();
        PeerProcessors peers = new PeerProcessors();
        for (String line : Files.readAllLines(caseList)) {
            List<String> fields = List.of(line.split("\t", -1));
            Path stylesheet = Path.of(fields.get(1));
            byte[] document = Files.readAllBytes(Path.of(fields.get(2)));
            addCandidate(fields.get(0), "Platen", () -> platen.prepare(stylesheet, document));
            addCandidate(fields.get(0), "XSLTC", () -> peers.prepareXsltc(stylesheet, document));
            addCandidate(fields.get(0), "Saxon", () -> peers.prepareSaxon(stylesheet, document));
        }
    }

    private void addCandidate(String caseName, String processor, Callable<PreparedCase> compilation) {
        try {
            PreparedCase preparedCase = compilation.call();
            preparedCase.transform();
            candidates.add(new Candidate(caseName, processor, preparedCase));
        } catch (Exception | StackOverflowError e) {
            System.err.println(processor + " failed on " + caseName + ": " + e);
        }
    }

    private static double measureMicroseconds(Candidate candidate, long milliseconds) throws Exception {
        long start = System.nanoTime();
        long elapsedNanos;
        int count = 0;
        do {
            candidate.preparedCase.transform();
            count++;
            elapsedNanos = System.nanoTime() - start;
        } while (elapsedNanos < milliseconds * 1_000_000);
        return elapsedNanos / 1000.0 / count;
    }
}
