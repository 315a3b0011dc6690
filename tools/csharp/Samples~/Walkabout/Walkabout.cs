using System.Collections.Generic;
using UnityEngine;
using Wildkeep;

/// <summary>
/// Put this on the camera. It enters as a guest, shows everything in view as a capsule, and walks with WASD.
/// </summary>
public sealed class Walkabout : MonoBehaviour
{
    public string url = "ws://127.0.0.1:7777/ws";

    readonly Dictionary<Entity, GameObject> bodies = new Dictionary<Entity, GameObject>();
    Session session;
    float east, south;

    async void Start()
    {
        session = new Session(url);
        session.EntityEntered += entity =>
        {
            bodies[entity] = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            bodies[entity].name = entity.DisplayName;
        };
        session.EntityLeft += entity =>
        {
            Destroy(bodies[entity]);
            bodies.Remove(entity);
        };
        session.MessageReceived += message => Debug.Log(message.Text);
        try
        {
            await session.GuestAsync();
        }
        catch (RequestException error)
        {
            Debug.LogException(error);
        }
    }

    void Update()
    {
        float dx = Input.GetAxisRaw("Horizontal"), dy = -Input.GetAxisRaw("Vertical");
        if (session.Status != SessionStatus.Online)
            east = south = 0; // A character stands still when it enters or resumes.
        else if (dx != east || dy != south)
            session.SteerAsync(east = dx, south = dy);
        session.Poll();

        foreach (KeyValuePair<Entity, GameObject> body in bodies)
        {
            // The server's y grows south, and Unity's z north.
            Place place = session.Draw(body.Key).Place;
            var position = new Vector3((float)place.X, (float)body.Key.Z, (float)-place.Y);
            body.Value.transform.position = position;
            if (body.Key == session.Self)
            {
                transform.position = position + new Vector3(0, 14, -8);
                transform.LookAt(position);
            }
        }
    }

    void OnDestroy() => session?.Dispose();
}
