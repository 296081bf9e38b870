export interface PlayerRef {
  id: string;
  name: string | null;
}

export interface Player {
  id: string;
  name: string;
  registeredAt: string;
}

export interface RegisterRequest {
  name: string;
}

export interface Registration {
  id: string;
  name: string;
  token: string;
}
