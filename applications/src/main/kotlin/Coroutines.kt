@file:JvmName("Coroutines")

package dev.rocprofsys.applications

import java.util.concurrent.Executors
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.asCoroutineDispatcher
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.delay
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext

private const val ORDERS = 20

fun price(order: Int) = order * 3

fun tax(price: Int) = price / 5

fun store(total: Int) = total + 1

/** Suspends four times: in two delays, and in a visit to each of two other dispatchers. */
suspend fun checkOut(order: Int, database: CoroutineDispatcher): Int {
    delay(300)
    val price = withContext(Dispatchers.IO) { price(order) }
    delay(300)
    val total = price + tax(price)
    return withContext(database) { store(total) }
}

fun main() {
    Executors.newSingleThreadExecutor { Thread(it, "database") }.asCoroutineDispatcher().use { database ->
        runBlocking {
            println((1..ORDERS).map { async(Dispatchers.Default) { checkOut(it, database) } }.awaitAll().sum())
        }
    }
}
