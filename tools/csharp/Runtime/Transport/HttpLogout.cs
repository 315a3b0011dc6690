using System;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Text;
using System.Threading.Tasks;

namespace Wildkeep
{
    /// <summary>
    /// Posts <c>{}</c> to the route with the token as its bearer, and gives whether the server said that the token is
    /// no
    /// more. After false or an exception it is called again later.
    /// </summary>
    public delegate Task<bool> TokenRevoker(Uri route, string token);

    /// <summary>Ends a token over HTTP, which needs no place in the world and so works during maintenance.</summary>
    internal static class HttpLogout
    {
        /// <summary>Beside the socket, so that it works under a proxy's prefix.</summary>
        internal static Uri RouteBeside(Uri socket)
        {
            string scheme = socket.Scheme == "wss" ? "https" : "http";
            return new Uri(new Uri($"{scheme}://{socket.Authority}{socket.AbsolutePath}"), "api/logout");
        }

        internal static async Task<bool> RevokeAsync(Uri route, string token)
        {
            using (var client = new HttpClient(new HttpClientHandler { AllowAutoRedirect = false }))
            using (var body = new StringContent("{}", Encoding.UTF8, "application/json"))
            {
                client.Timeout = TimeSpan.FromSeconds(10);
                client.DefaultRequestHeaders.ExpectContinue = false;
                client.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", token);
                using (HttpResponseMessage response = await client.PostAsync(route, body).ConfigureAwait(false))
                {
                    // A proxy's or a hotspot's page says nothing of the token.
                    string mediaType = response.Content?.Headers.ContentType?.MediaType ?? "";
                    if (response.StatusCode != HttpStatusCode.Unauthorized)
                        return response.IsSuccessStatusCode && !mediaType.Contains("html");
                    string refusal = await response.Content.ReadAsStringAsync().ConfigureAwait(false);
                    return JsonValue.Parse(refusal)["error"]["code"].AsString() == "unauthorized";
                }
            }
        }
    }
}
