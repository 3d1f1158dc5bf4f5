package dev.platen.bench;

import java.net.URI;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The upper bound for a form: one auto-committed insert and a redirect, with no validation. */
@RestController
@Profile("insert")
class InsertController {

    private final JdbcTemplate jdbc;

    InsertController(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    @PostMapping("/note")
    ResponseEntity<Void> insertNote(@RequestParam String author, @RequestParam String message) {
        jdbc.update("INSERT INTO bare_note (version, author, message) VALUES (1, ?, ?)", author, message);
        return ResponseEntity.status(HttpStatus.SEE_OTHER)
                .location(URI.create("/note"))
                .build();
    }
}
