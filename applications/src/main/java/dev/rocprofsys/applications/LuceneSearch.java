package dev.rocprofsys.applications;

import java.io.IOException;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Lucene indexes generated text in memory, merging in the background, then counts phrases with a pool of threads. */
public final class LuceneSearch {
    private static final int DOCUMENTS = 30_000;
    private static final int WORDS_PER_DOCUMENT = 100;
    private static final int VOCABULARY = 50_000;
    private static final int QUERIES = 5_000;
    private static final String FIELD = "text";

    private final Random random = new Random(1);
    private final Directory directory = new ByteBuffersDirectory();

    private LuceneSearch() {}

    public static void main(String[] args) throws IOException {
        LuceneSearch search = new LuceneSearch();
        search.index();
        System.out.println("hits " + search.countPhrases());
        Footprint.print();
    }

    private void index() throws IOException {
        try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig().setMaxBufferedDocs(2_000))) {
            for (int i = 0; i < DOCUMENTS; i++) {
                StringJoiner text = new StringJoiner(" ");
                for (int n = 0; n < WORDS_PER_DOCUMENT; n++) {
                    text.add(word());
                }
                Document document = new Document();
                document.add(new TextField(FIELD, text.toString(), Field.Store.NO));
                writer.addDocument(document);
            }
        }
    }

    private long countPhrases() throws IOException {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        try (DirectoryReader reader = DirectoryReader.open(directory)) {
            IndexSearcher searcher = new IndexSearcher(reader, pool);
            long hits = 0;
            for (int i = 0; i < QUERIES; i++) {
                hits += searcher.count(new PhraseQuery(2, FIELD, word(), word()));
            }
            return hits;
        } finally {
            pool.shutdown();
        }
    }

    /** A word's frequency is inverse to its rank, as in real text. */
    private String word() {
        return "w" + (int) Math.pow(VOCABULARY, random.nextDouble());
    }
}
