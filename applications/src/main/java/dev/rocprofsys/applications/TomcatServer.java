package dev.rocprofsys.applications;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/** Tomcat with one servlet. With the argument {@code serve} it prints its port, and serves until its input ends. */
public final class TomcatServer {
    /** It warns when a busy machine makes it slow. */
    private static final Logger SESSION_IDS = Logger.getLogger("org.apache.catalina.util.SessionIdGeneratorBase");

    private TomcatServer() {}

    static final class Items extends HttpServlet {
        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.setContentType("application/json");
            response.getOutputStream().write(Catalogue.json(request.getParameter("page")));
        }
    }

    public static void main(String[] args) throws Exception {
        // Warnings stay, among them those about threads that a web application has leaked.
        Logger.getLogger("").setLevel(Level.WARNING);
        SESSION_IDS.setLevel(Level.OFF);
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir("tomcat");
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", Clients.HOST);
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "items", new Items()).addMapping("/items");
        tomcat.start();
        int port = tomcat.getConnector().getLocalPort();
        if (args.length > 0 && args[0].equals("serve")) {
            System.out.println("port " + port);
            System.in.readAllBytes();
            Footprint.print();
        } else {
            Clients.load(port);
        }
        tomcat.stop();
        tomcat.destroy();
    }
}
