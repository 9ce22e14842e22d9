package io.dtmigrate.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class Utf8Test {
    @Test
    void aStepNeverEndsInsideALetter() throws IOException {
        String text = "a" + "😀".repeat(100_000);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Utf8.encode(text, bytes::write);
        assertThat(bytes.toByteArray()).isEqualTo(text.getBytes(UTF_8));
    }
}
