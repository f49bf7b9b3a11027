package dev.rocprofsys.applications.boot;

import dev.rocprofsys.applications.Catalogue;
import dev.rocprofsys.applications.Clients;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** A controller that waits for an asynchronous service, and a scheduled job. It runs from Boot's nested jars. */
@SpringBootApplication
@EnableAsync
@EnableScheduling
public class Shop {
    @Service
    static class Stock {
        @Async
        public CompletableFuture<List<Catalogue.Item>> fetch(int page) {
            return CompletableFuture.completedFuture(Catalogue.page(page));
        }

        @Scheduled(fixedDelay = 200)
        public void recount() {
            Catalogue.page(0);
        }
    }

    @RestController
    static class Counter {
        private final Stock stock;

        Counter(Stock stock) {
            this.stock = stock;
        }

        @GetMapping("/items")
        List<Catalogue.Item> items(@RequestParam("page") int page) {
            return stock.fetch(page).join();
        }
    }

    public static void main(String[] args) throws Exception {
        try (ConfigurableApplicationContext context = SpringApplication.run(
                Shop.class,
                "--server.address=" + Clients.HOST,
                "--server.port=0",
                "--server.tomcat.basedir=tomcat",
                "--spring.main.banner-mode=off",
                "--logging.level.root=warn")) {
            Clients.load(context.getEnvironment().getRequiredProperty("local.server.port", Integer.class));
        }
    }
}
